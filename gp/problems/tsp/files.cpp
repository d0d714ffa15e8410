#include "gp/problems/tsp/files.hpp"

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tsp/keywords.hpp"
#include "gp/problems/tsp/rounding.hpp"

namespace strider::tsp {
namespace {

/// Uniform in a square with a side of a million, as in the DIMACS challenge.
Instance random_instance(City count, Stream stream) {
  Instance instance{.name = fmt::format("random{}", count), .count = count};
  Rng rng(stream);
  const auto draw = [&] { return static_cast<double>(rng.below(1'000'000)); };
  instance.sites.resize(count);
  for (Site& site : instance.sites) site = {draw(), draw()};
  return instance;
}

std::vector<std::string> read_columns(Options& options) {
  const std::string text = options.text(
      "columns", "",
      "names for a table's columns, such as -,lat,lon; x,y; from,to,distance; or matrix");
  std::vector<std::string> names;
  if (!text.empty()) boost::split(names, text, [](char letter) { return letter == ','; });
  return names;
}

/// The table in a file that begins with a count of its rows, or that is TSPLIB's section of
/// coordinates alone. Its lines keep their numbers.
std::optional<Source> unframed(const Source& input) {
  Scanner scanner(input);
  const std::string_view first = scanner.next_line();
  const bool is_section = same_word(first, "NODE_COORD_SECTION");
  if (!is_section && !parse_integer(first)) return std::nullopt;
  std::int64_t rows = 0;
  for (; !scanner.at_end() && scanner.peek() != "EOF"; ++rows) scanner.next_line();
  if (rows == 0) return std::nullopt;
  if (!is_section && parse_integer(first) != rows)
    input.fail(first, fmt::format("this counts {} cities, and {} lines follow", first, rows));
  Source table{input.name, input.text.substr(0, input.text.size() - scanner.bytes_left())};
  table.text.erase(first.data() - input.text.data(), first.size());
  return table;
}

}  // namespace

InputSettings InputSettings::read(Options& options) {
  return {read_instance(options), TableSettings::read(options), read_columns(options),
          options.choice("rounding", Rounding::automatic, {"auto", "tsplib", "none"},
                         "of TSPLIB's distances; auto rounds, but refuses where that blurs them"),
          options.flag("one_way", false, "each road of a list leads only one way")};
}

Cities read_cities(const Source& input, const InputSettings& settings) {
  using enum InputSettings::Rounding;
  const auto count = random_size(input, {1, most_cities}, "a number of cities");
  if (const auto table = count ? std::nullopt : unframed(input))
    return Cities(read_table(*table, settings));
  if (!count && !is_tsplib(input)) return Cities(read_table(input, settings));
  Instance instance =
      count ? random_instance(static_cast<City>(*count), settings.instance) : read_tsplib(input);
  if (settings.rounding == none) return Cities(unrounded(std::move(instance)));
  Cities cities(std::move(instance));
  if (settings.rounding == automatic && !settings.table.guesses && is_blurred_by_rounding(cities)) {
    throw InputError(
        input.name +
        ": TSPLIB rounds each distance to a whole number, and most of these cities lie within 2 of "
        "the next; keep the fractions with --set rounding=none, or round with --set "
        "rounding=tsplib");
  }
  return cities;
}

}  // namespace strider::tsp
