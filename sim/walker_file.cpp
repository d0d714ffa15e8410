#include "sim/walker_file.hpp"

#include <box2d/b2_common.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "gp/core/archive.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"
#include "gp/tree/infix_parser.hpp"
#include "gp/tree/parser.hpp"
#include "gp/tree/printer.hpp"
#include "sim/gallery.hpp"
#include "sim/language.hpp"

namespace strider {
namespace {

constexpr int format_version = 2;  // which a file needs only if it holds a body
constexpr int most_pairs = 1000;

/// Episodes are chaotic, so they repeat exactly only where all of this is the same.
std::string build_name() {
  return fmt::format("{}/box2d-{}.{}.{}", build_id(), b2_version.major, b2_version.minor,
                     b2_version.revision);
}

std::string fingerprint(const Forest& programs, const Physics& physics) {
  std::string text = to_sexpr(programs, walker_language());
  for (const auto& [key, value] : physics.changes()) text += fmt::format("{}={}\n", key, value);
  return fmt::format("{:016x}", hash_bytes(text));
}

/// Where the programs begin, after the lines of a title.
struct Opening {
  std::size_t offset = 0;
  bool has_formulas = false;
};

/// Whether a line begins as "push1 = " does.
bool is_definition(std::string_view line) {
  const std::size_t sign = line.find('=');
  return sign != std::string_view::npos && !line.substr(sign).starts_with("==") &&
         split(line.substr(0, sign), " \t\xC2\xA0").size() == 1;
}

/// Whether what stands here begins as "(R 1)" or "(+(X" does. No formula has such a line.
bool is_sexpr(const Source& source, std::size_t at) {
  for (int brackets = 0; brackets < 2 && at < source.text.size() && source.text[at] == '(';
       ++brackets) {
    at = skip_blanks(source, at + 1);
    const std::string_view rest = std::string_view(source.text).substr(at, 8);
    const std::string_view word = rest.starts_with("\u2212")
                                      ? rest.substr(0, 3)
                                      : rest.substr(0, rest.find_first_of("();# \t\r\n\xC2\xE2"));
    const auto id = walker_language().find(word == "\u2212" ? "-" : word);
    if (!id) return false;
    if (brackets == 1 || walker_language()[*id].is_constant()) return true;
    at = skip_blanks(source, at + word.size());
  }
  return false;
}

/// A title may look like a formula, so s-expressions come first wherever they stand.
Opening find_programs(const Source& source) {
  const std::string& text = source.text;
  const std::size_t first = skip_blanks(source, 0);
  std::optional<std::size_t> definition;
  std::optional<std::size_t> bracketed;  // a damaged program must not pass for a title
  for (std::size_t at = first; at < text.size(); at = skip_blanks(source, at)) {
    const std::string_view line =
        std::string_view(text).substr(at, text.find_first_of("\r\n", at) - at);
    if (is_sexpr(source, at)) return {definition ? at : bracketed.value_or(at)};
    if (line.starts_with('=') && bracketed && !definition) break;
    if (!definition && text[at] != '(' && is_definition(line)) definition = at;
    if (!bracketed && (text[at] == '(' || line.contains("))"))) bracketed = at;
    at += line.size();
  }
  return {definition.value_or(bracketed.value_or(first)), definition.has_value()};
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

/// Where the programs end: at the first equals sign that is not a comparison, or after formulas, at
/// a row of them.
std::size_t find_pairs(const Source& source) {
  const std::string& text = source.text;
  const auto [begin, has_formulas] = find_programs(source);
  const std::string_view parting = has_formulas ? "===" : "=";
  for (std::size_t at = begin; at < text.size(); at = skip_blanks(source, at + 1)) {
    if (std::string_view(text).substr(at).starts_with(parting))
      return std::min(text.find_first_not_of('=', at), text.size());
    if (text[at] != '(') continue;
    const std::size_t name = skip_blanks(source, at + 1);
    if (name < text.size() && text[name] == '=') at = name;
  }
  return text.size();
}

/// The known key that `key` was probably meant to be. A user's own note is welcome, but a misspelt
/// setting would silently change the score.
std::optional<std::string> meant_key(const std::string& key, std::string_view rest_of_line,
                                     const std::vector<std::string>& known) {
  const std::vector<std::string_view> value = split(rest_of_line, " \t");
  const bool is_number = !value.empty() && parse_real(value[0]);
  std::string similar = nearest(key, known);
  if (edit_distance(key, similar) <= similar.size() / (is_number ? 3 : 4)) return similar;
  const auto words = split(key, "_");
  static const std::vector<Option> settings = [] {
    Options table;
    Physics::read(table);
    return table.declared();
  }();
  for (const Option& setting : settings) {
    const std::string& name = setting.key;
    if (std::ranges::is_permutation(key, name)) return name;
    const auto is_in_name = [own = split(name, "_")](std::string_view word) {
      return std::ranges::contains(own, word);
    };
    if (is_number && !words.empty() && std::ranges::all_of(words, is_in_name)) return name;
  }
  return std::nullopt;
}

/// A formula may hold blanks, and ends where a word follows an operand.
std::string_view formula_in(std::string_view line) {
  std::string_view formula;
  for (const std::string_view word : split(line, " \t")) {
    const bool is_whole = !formula.empty() && !std::string_view("+-*/^(,").contains(formula.back());
    if (is_whole && std::isalpha(static_cast<unsigned char>(word[0])) != 0) break;
    formula = {line.begin(), word.end()};
  }
  return formula;
}

/// A value is one word, unless it is a body or a profile in brackets, or a formula.
std::string_view value_at(const Source& source, std::size_t at, const std::string& key) {
  const std::string_view rest = std::string_view(source.text).substr(at);
  if (rest.starts_with('{') || rest.starts_with('[')) {
    for (std::size_t end = 0, open = 0; end < rest.size(); ++end) {
      if (rest[end] == '{' || rest[end] == '[') ++open;
      if ((rest[end] == '}' || rest[end] == ']') && --open == 0) return rest.substr(0, end + 1);
    }
    source.fail(at, "this bracket is never closed");
  }
  const std::string_view line = rest.substr(0, rest.find_first_of("\r\n;#\xC2"));
  if (key == "objective") return formula_in(line);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  if ((key == "body" || key == "terrain") && is_path(word)) {
    source.fail(at, fmt::format("a walker's file must hold its {0} itself, and cannot name another "
                                "file; \"show --set {0}=FILE\" writes it in",
                                key));
  }
  return word;
}

/// Reads the `Key: value` pairs, one or several to a line.
Options read_pairs(const Source& source) {
  std::size_t at = find_pairs(source);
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
    if (!std::ranges::contains(known, key)) {
      if (const auto meant = meant_key(key, until("\r\n").substr(1), known)) {
        source.fail(written, fmt::format("there is no key {}; the nearest is {}",
                                         in_quotes(written), *meant));
      }
      at += until("\r\n").size();
      continue;
    }
    if (pairs.is_given(key))
      source.fail(written, fmt::format("{} is given twice", in_quotes(written)));
    at = std::min(text.find_first_not_of(" \t\xC2\xA0", at + 1), text.size());
    const std::string_view value = value_at(source, at, key);
    pairs.give(key, std::string(value), source.place(at));
    at += value.size();
  }
  if (pairs.integer("format", 1, {1, 1'000'000}, "") > format_version)
    pairs.refuse("format", "this file is from a newer strider");
  return pairs;
}

}  // namespace

Physics physics_in(const Source& source) {
  Options pairs = read_pairs(source);
  return Physics::read(pairs);
}

Walker parse_walker(const Source& source, const Body& body) {
  auto [at, has_formulas] = find_programs(source);
  const std::vector roots(body.programs(), real_type);
  Walker walker{has_formulas ? parse_infix(source, at, BodyWords(body).vocabulary(), roots)
                             : parse_forest(source, at, body_language(body), roots)};
  Options pairs = read_pairs(source);
  walker.physics = Physics::read(pairs);
  walker.recorded = read_record(pairs, walker);
  return walker;
}

Walker parse_walker(const Source& source) {
  return parse_walker(source, physics_in(source).anatomy());
}

Walker load_walker(const std::string& path) { return parse_walker(open_walker(path)); }

std::string print_physics(const Physics& physics) {
  std::string text = fmt::format("====================\nFormat: {}\n", physics.body ? 2 : 1);
  for (auto [key, value] : physics.changes()) {
    std::ranges::replace(key, '_', ' ');
    key[0] = static_cast<char>(std::toupper(key[0]));
    text += fmt::format("{}: {}\n", key, value);
  }
  return text;
}

std::string print_walker(const Forest& programs, const Physics& physics,
                         const std::optional<Provenance>& provenance) {
  std::string text = to_sexpr(programs, walker_language()) + print_physics(physics);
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
