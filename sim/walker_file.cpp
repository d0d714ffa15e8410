#include "sim/walker_file.hpp"

#include <box2d/b2_common.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "gp/core/archive.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"
#include "gp/tree/parser.hpp"
#include "gp/tree/printer.hpp"
#include "sim/gallery.hpp"
#include "sim/language.hpp"

namespace strider {
namespace {

constexpr int format_version = 1;
constexpr int most_pairs = 1000;

/// Episodes are chaotic, so they repeat exactly only where all of this is the same.
std::string build_name() {
  return fmt::format("{}/box2d-{}.{}.{}", build_id(), b2_version.major, b2_version.minor,
                     b2_version.revision);
}

std::string programs_and_settings(const Forest& programs, const Physics& physics) {
  std::string text = to_sexpr(programs, walker_language());
  text += fmt::format("====================\nFormat: {}\n", format_version);
  for (auto [key, value] : physics.changes()) {
    std::ranges::replace(key, '_', ' ');
    key[0] = static_cast<char>(std::toupper(key[0]));
    text += fmt::format("{}: {}\n", key, value);
  }
  return text;
}

std::string fingerprint(const Forest& programs, const Physics& physics) {
  std::string text = to_sexpr(programs, walker_language());
  for (const auto& [key, value] : physics.changes()) text += fmt::format("{}={}\n", key, value);
  return fmt::format("{:016x}", hash_bytes(text));
}

/// Passes over the lines of a title, to the first one that begins with a bracket.
std::size_t skip_title(const Source& source) {
  const std::string& text = source.text;
  const std::size_t first = skip_blanks(source, 0);
  for (std::size_t at = first; at < text.size(); at = skip_blanks(source, at)) {
    const std::string_view line =
        std::string_view(text).substr(at, text.find_first_of("\r\n", at) - at);
    // A line that holds brackets in brackets is a damaged program, which must not pass for a title.
    if (text[at] == '(' || line.contains("))")) return at;
    at += line.size();
  }
  return first;
}

/// Declares the keys that are not physics, and returns the score that they record.
std::optional<RecordedScore> read_record(Options& keys, const Walker& walker) {
  for (const char* key : {"pop_size", "max_gen", "mutate_prob", "cross_prob", "engine", "seed",
                          "generation", "validation", "falls"}) {
    keys.text(key, "", "for the reader");
  }
  const auto mean = keys.optional_real("score", {-1e300, 1e300}, "");
  const RecordedScore recorded{
      .mean = mean.value_or(0),
      .standard_error = keys.real("standard_error", 0, {0, 1e300}, ""),
      .starts = keys.integer("starts", default_scoring_cases, {1, 1'000'000}, ""),
      .same_build = lower_case(keys.text("build", "", "")) == lower_case(build_name()),
      .edited =
          lower_case(keys.text("hash", "", "")) != fingerprint(walker.programs, walker.physics)};
  return mean ? std::optional(recorded) : std::nullopt;
}

std::vector<std::string> known_keys() {
  Options keys;
  Physics::read(keys);
  read_record(keys, {});
  std::vector<std::string> names{"format"};
  for (const Option& option : keys.declared()) names.push_back(option.key);
  return names;
}

/// Reads `Key: value` pairs, one or several to a line, from `at` to the end.
Options read_pairs(const Source& source, std::size_t at) {
  static const std::vector<std::string> known = known_keys();
  const std::string_view text = source.text;
  const auto until = [&](std::string_view stops) {
    return text.substr(at, text.find_first_of(stops, at) - at);
  };
  Options pairs;
  for (int count = 0; (at = skip_blanks(source, at)) < text.size(); ++count) {
    if (count == most_pairs)
      source.fail(at, fmt::format("more than the limit of {} keys", most_pairs));
    const std::string_view written = until(":\r\n");
    at += written.size();
    if (at == text.size() || text[at] != ':') {
      source.fail(written, fmt::format("expected \"Key: value\", found {}", in_quotes(written)));
    }
    // 0xC2 0xA0 is a no-break space.
    const auto words = split(written.substr(0, 100), " \t_-\xC2\xA0");
    const std::string key =
        lower_case(join(std::vector<std::string>(words.begin(), words.end()), "_"));
    const std::string similar = nearest(key, known);
    if (similar != key) {
      // A user's own note is receive_migrants, but a misspelt setting would silently change the
      // score.
      if (edit_distance(key, similar) <= similar.size() / 4) {
        source.fail(written, fmt::format("there is no key {}; the nearest is {}",
                                         in_quotes(written), similar));
      }
      at += until("\r\n").size();
      continue;
    }
    if (pairs.is_given(key))
      source.fail(written, fmt::format("{} is given twice", in_quotes(written)));
    at = std::min(text.find_first_not_of(" \t\xC2\xA0", at + 1), text.size());
    const std::string_view value = until(" \t\r\n;#\xC2");
    pairs.give(key, std::string(value), source.place(at));
    at += value.size();
  }
  return pairs;
}

}  // namespace

Walker parse_walker(const Source& source) {
  std::size_t at = skip_title(source);
  Walker walker{parse_forest(source, at, walker_language(), walker_roots)};
  Options pairs =
      read_pairs(source, std::min(source.text.find_first_not_of('=', at), source.text.size()));
  if (pairs.integer("format", 1, {1, 1'000'000}, "") > format_version) {
    pairs.refuse("format", "this file is from a newer strider");
  }
  walker.physics = Physics::read(pairs);
  walker.recorded = read_record(pairs, walker);
  return walker;
}

Walker load_walker(const std::string& path) { return parse_walker(open_walker(path)); }

std::string print_walker(const Forest& programs, const Physics& physics,
                         const std::optional<Provenance>& provenance) {
  std::string text = programs_and_settings(programs, physics);
  if (!provenance) return text;
  text += fmt::format("Engine: {}\nSeed: {}\n", provenance->engine, provenance->seed);
  if (provenance->generation > 0) text += fmt::format("Generation: {}\n", provenance->generation);
  if (provenance->validation) text += fmt::format("Validation: {:.3f}\n", *provenance->validation);
  if (const auto& score = provenance->score) {
    text += fmt::format(
        "Score: {}\nStandard error: {:.4f}\nFalls: {}\nStarts: {}\nBuild: {}\nHash: {}\n",
        score->mean, score->standard_error, score->failures, score->values.size(), build_name(),
        fingerprint(programs, physics));
  }
  return text;
}

std::string score_discrepancy(const RecordedScore& recorded, const Score& score) {
  if (recorded.edited) {
    return fmt::format("it was edited, so its recorded score of {:.2f} is out of date",
                       recorded.mean);
  }
  const double allowed =
      recorded.same_build ? 0 : 3 * std::hypot(recorded.standard_error, score.standard_error);
  if (std::abs(score.mean - recorded.mean) <= allowed) return "";
  return fmt::format("its recorded score of {:.2f} does not repeat: it scores {:.2f} here",
                     recorded.mean, score.mean);
}

}  // namespace strider
