#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace strider {

struct Fact;

/// Named results, in order. They become a JSON object without a JSON header in every file.
using Facts = std::vector<Fact>;

using Datum = std::variant<bool, std::int64_t, std::uint64_t, double, std::string,
                           std::vector<std::int64_t>, std::vector<double>, std::vector<std::string>,
                           std::vector<std::vector<std::int64_t>>, std::vector<Facts>, Facts>;

struct Fact {
  std::string key;
  Datum value;
};

/// One line of JSON. Whole numbers have no decimal point; NaN and infinity become null.
std::string to_json(const Facts& facts);

}  // namespace strider
