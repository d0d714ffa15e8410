#include "gp/run/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

constexpr std::int64_t format_version = 1;

/// The checksum covers the version, so that a damaged digit is not taken for a newer format.
std::string header(std::int64_t version, std::string_view contents) {
  return fmt::format("strider checkpoint {} {:016x}\n", version, hash_bytes(contents) + version);
}

}  // namespace

std::string encode(const Checkpoint& checkpoint) { return with_header(to_bytes(checkpoint)); }

std::string with_header(std::string contents) {
  contents.insert(0, header(format_version, contents));
  return contents;
}

std::optional<Checkpoint> decode(std::string bytes) {
  const std::string line = bytes.substr(0, std::string_view(bytes).substr(0, 64).find('\n') + 1);
  bytes.erase(0, line.size());
  const auto words = split(line, " ");
  const auto version = words.size() == 4 ? parse_integer(words[2]) : std::nullopt;
  if (!version || line != header(*version, bytes)) return std::nullopt;
  if (*version > format_version) {
    throw InputError(fmt::format("the checkpoint has format {}, from a newer strider", *version));
  }
  Checkpoint checkpoint;
  try {
    from_bytes(std::move(bytes), checkpoint);
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
  // Version 0.1.0 read an ambiguous table by fixed rules, and its runs keep that reading.
  Recipe& recipe = checkpoint.recipe;
  const auto is_guess = [](const auto& setting) { return setting.first == "guess"; };
  if ((recipe.problem == "tsp" || recipe.problem == "regress") &&
      std::ranges::none_of(recipe.settings, is_guess))
    recipe.settings.emplace_back("guess", true);
  return checkpoint;
}

}  // namespace strider
