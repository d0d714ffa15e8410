#pragma once

// What the problems' readers have in common. Each failure is an InputError with its place.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gp/core/options.hpp"
#include "gp/core/random.hpp"
#include "gp/core/source.hpp"

namespace strider {

/// Visits the items of a list as views into `text`. Blanks, commas, semicolons, brackets and double
/// quotes separate them, so a list may come from JSON, Python or a spreadsheet.
void for_each_item(std::string_view text, const std::function<void(std::string_view)>& visit);

/// The same items, for a short list.
std::vector<std::string_view> items_of(const Source& source);

/// `word` is a view into the source; `what` names it in the message, as in "a row".
std::int64_t read_integer(const Source& source, std::string_view word, Range<std::int64_t> range,
                          std::string_view what);

/// Exactly `count` whole numbers.
std::vector<std::int32_t> read_integers(const Source& source, std::size_t count,
                                        Range<std::int64_t> range, std::string_view what);

/// All the items, as finite numbers.
std::vector<double> read_reals(const Source& source);

/// Refuses a list that does not have `expected` items.
void require_count(const Source& source, std::size_t found, std::size_t expected);

/// N, if INPUT is `random:N`.
std::optional<std::int64_t> random_size(const Source& input, Range<std::int64_t> range,
                                        std::string_view what);

/// For ProblemEntry::open: INPUT itself if it is `random:N`, or else the file that it names, which
/// may be compressed and holds at most 1 GB of text.
Source open_instance(const std::string& argument);

/// The same with another limit.
Source open_instance_within(const std::string& argument, std::size_t max_bytes);

/// An INPUT that is only a size, `N` or `random:N`.
std::int64_t read_size(const Source& input, Range<std::int64_t> range, std::string_view what);

/// For Measure::doubts: one, if a file ends in a number with no line end after it.
std::vector<std::string> doubts_about_last_number(const Source& input);

/// The stream from which `random:N` is drawn. It is apart from --seed, so that runs share it.
Stream read_instance(Options& options);

}  // namespace strider
