#include "gp/core/facts.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace strider {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
  Json operator()(const auto& value) const { return value; }

  Json operator()(double value) const {
    const bool whole = value == std::floor(value) && std::abs(value) < 0x1p53;
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
  }

  Json operator()(const Facts& facts) const {
    Json object = Json::object();
    for (const Fact& fact : facts) object[fact.key] = std::visit(*this, fact.value);
    return object;
  }

  Json operator()(const std::vector<Facts>& list) const {
    Json array = Json::array();
    for (const Facts& facts : list) array.push_back((*this)(facts));
    return array;
  }
};

}  // namespace

std::string to_json(const Facts& facts) {
  // File names need not be UTF-8.
  return ToJson()(facts).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace strider
