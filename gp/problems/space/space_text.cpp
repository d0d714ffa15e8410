// A space's solutions as JSON.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ranges>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/crossover.hpp"
#include "gp/problems/space/space.hpp"

namespace strider {
namespace {

/// What a variable's value in JSON must be, for a message.
std::string expected_of(const Variable& variable) {
  using enum Variable::Kind;
  if (variable.kind == choice) return "one of its choices";
  if (variable.kind == bits) return fmt::format("a list of {} zeros and ones", variable.length);
  if (variable.kind == permutation)
    return fmt::format("a list with each number from 0 to {} once", variable.length - 1);
  return fmt::format("a {}number from {} to {}", variable.kind == integer ? "whole " : "",
                     variable.low, variable.high);
}

/// The numbers that a value stands for. Nothing if the variable cannot have it.
std::optional<std::vector<double>> numbers_in(const nlohmann::json& value,
                                              const Variable& variable) {
  using enum Variable::Kind;
  if (variable.kind == choice) {
    const auto found = std::ranges::find_if(variable.choices, [&](const Datum& one) {
      return nlohmann::json::parse(to_json({{"", one}})).at("") == value;
    });
    if (found == variable.choices.end()) return std::nullopt;
    return std::vector{static_cast<double>(found - variable.choices.begin())};
  }
  const bool is_list = variable.kind == bits || variable.kind == permutation;
  if (is_list ? !value.is_array() || value.size() != variable.length : !value.is_number())
    return std::nullopt;
  const double high =
      variable.kind == permutation ? static_cast<double>(variable.length - 1) : variable.high;
  std::vector<double> numbers;
  for (const nlohmann::json& item : value) {  // a number is a list of itself
    if (!item.is_number()) return std::nullopt;
    const double number = numbers.emplace_back(item.get<double>());
    if (number < variable.low || number > high ||
        (variable.kind != real && number != std::floor(number)))
      return std::nullopt;
  }
  return numbers;
}

}  // namespace

Datum Space::datum(const Solution& x) const {
  Facts facts;
  for (const Part& own : parts_) {
    Datum& value = facts.emplace_back(own.name, x[own.first]).value;
    const auto whole = [&](double real) { return own.whole(real); };
    if (own.kind == Variable::Kind::integer) value = whole(x[own.first]);
    if (own.kind == Variable::Kind::choice) value = own.choices[whole(x[own.first])];
    if (own.kind == Variable::Kind::bits)
      value = std::vector<std::int64_t>(std::from_range, own.in(x) | std::views::transform(whole));
    if (own.kind == Variable::Kind::permutation)
      value = std::vector<std::int64_t>(std::from_range, order_of(own.in(x)));
  }
  return facts;
}

/// Unlike to_json() it writes a real as 1.0, since a program may read 1 as another kind of value.
std::string Space::print(const Solution& x) const {
  nlohmann::ordered_json object;
  const Facts facts = std::get<Facts>(datum(x));
  for (const Fact& fact : facts) {
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (!std::same_as<Value, Facts> && !std::same_as<Value, std::vector<Facts>>)
            object[fact.key] = value;
        },
        fact.value);
  }
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

Space::Solution Space::parse(const Source& source) const {
  nlohmann::json object;
  try {
    object = nlohmann::json::parse(source.text);
  } catch (const nlohmann::json::parse_error& error) {
    source.fail(std::min(error.byte - 1, source.text.size()),
                "this is not JSON, such as {\"x\": 1}");
  } catch (const nlohmann::json::out_of_range&) {
    source.fail(0, "a number is too large");
  }
  if (!object.is_object()) source.fail(0, "expected a JSON object with a value for each variable");
  const auto fail = [&](const std::string& name, const std::string& cause) {
    const std::size_t at = source.text.find('"' + name + '"');
    source.fail(at == std::string::npos ? 0 : at, in_quotes(name) + cause);
  };
  Solution x(owners_.size());
  for (const Part& own : parts_) {
    if (!object.contains(own.name)) fail(own.name, " has no value");
    const auto numbers = numbers_in(object[own.name], own);
    if (!numbers) fail(own.name, " must be " + expected_of(own));
    object.erase(own.name);
    std::ranges::copy(*numbers, own.in(x).begin());
    if (own.kind != Variable::Kind::permutation) continue;
    const std::vector<std::int32_t> order(std::from_range, *numbers);
    if (!is_permutation(order)) fail(own.name, " must be " + expected_of(own));
    put_in_order(own.in(x), order);
  }
  if (!object.empty()) fail(object.begin().key(), " is not a variable of the space");
  return x;
}

}  // namespace strider
