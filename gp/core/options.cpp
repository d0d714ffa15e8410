#include "gp/core/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

template <class Number>
std::string describe(Range<Number> range) {
  const auto end = [](Number number) {
    const auto real = static_cast<double>(number);
    return std::abs(real) < 1e7 ? fmt::format("{}", number) : fmt::format("{:g}", real);
  };
  return end(range.low) + " to " + end(range.high);
}

}  // namespace

std::string normal_key(std::string_view key) {
  std::string normal = lower_case(key);
  std::ranges::replace_if(normal, [](char c) { return c == ' ' || c == '-'; }, '_');
  return normal;
}

std::string to_text(const Option::Value& value) {
  return std::visit(
      []<class Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return "";
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

void Options::give(std::string_view key, std::string text, std::string origin) {
  Given& given = given_[normal_key(key)];
  std::string earlier = given.origin == origin ? given.earlier + given.text + ',' : "";
  given = {std::move(text), std::move(origin), std::move(earlier)};
}

void Options::give(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("--set: expected key=value, found {}", in_quotes(assignment)));
  }
  give(assignment.substr(0, equals), std::string(assignment.substr(equals + 1)));
}

void Options::suggest(std::string_view key, std::string text) {
  const std::string normal = normal_key(key);
  suggested_[normal.substr(normal.starts_with(prefix_) ? prefix_.size() : 0)] = std::move(text);
}

void Options::enter(std::string_view scope) {
  prefix_ = normal_key(scope) + '.';
  for (const auto& [key, text] : Suggestions(suggested_)) {
    if (key.starts_with(prefix_)) suggest(key, text);
  }
}

void Options::forget(std::string_view key) { given_.erase(std::string(key)); }

bool Options::is_given(std::string_view key) const { return given_.contains(key); }

template <class Value, class Parse>
std::optional<Value> Options::declare(std::string_view key, std::optional<Value> fallback,
                                      std::string allowed, std::string_view help, Parse parse) {
  if (const auto found = suggested_.find(key); found != suggested_.end()) {
    fallback = parse(found->second);
  }
  const auto given = given_.find(key);
  std::optional<Value> value = given == given_.end() ? fallback : parse(given->second.text);
  const auto stored = [](const std::optional<Value>& maybe) {
    return maybe ? Option::Value(*maybe) : Option::Value();
  };
  // Two parts that read one key share it, and so must mean the same by it.
  const auto earlier = std::ranges::find(declared_, key, &Option::key);
  if (earlier == declared_.end()) {
    declared_.push_back(
        {std::string(key), stored(value), stored(fallback), std::move(allowed), std::string(help)});
  } else if (earlier->help != help || earlier->value != stored(value)) {
    throw std::logic_error(fmt::format("two options are named {}", key));
  }
  return value;
}

template <class Number>
Number Options::within(std::string_view key, std::string_view text, std::optional<Number> number,
                       Range<Number> range, std::string_view kind) const {
  if (!number) {
    refuse(key, fmt::format("{} is not {} from {}", in_quotes(text), kind, describe(range)));
  }
  if (*number < range.low || *number > range.high) {
    refuse(key, fmt::format("{} is outside {}; the nearest valid value is {}", text,
                            describe(range), std::clamp(*number, range.low, range.high)));
  }
  return *number;
}

std::optional<std::int64_t> Options::optional_integer(std::string_view key,
                                                      Range<std::int64_t> range,
                                                      std::string_view help,
                                                      std::optional<std::int64_t> fallback) {
  return declare(key, fallback, describe(range), help, [&](std::string_view text) {
    return within(key, text, parse_integer(text), range, "a whole number");
  });
}

std::optional<double> Options::optional_real(std::string_view key, Range<double> range,
                                             std::string_view help,
                                             std::optional<double> fallback) {
  return declare(key, fallback, describe(range), help, [&](std::string_view text) {
    return within(key, text, parse_real(text), range, "a number");
  });
}

std::optional<double> Options::optional_duration(std::string_view key, Range<double> range,
                                                 std::string_view help,
                                                 std::optional<double> fallback) {
  return declare(key, fallback, describe(range) + " s", help, [&](std::string_view text) {
    return within(key, text, parse_duration(text), range,
                  "a time such as 90s, 10m or 1h30m, in seconds");
  });
}

double Options::real(std::string_view key, double fallback, Range<double> range,
                     std::string_view help) {
  return *optional_real(key, range, help, fallback);
}

bool Options::flag(std::string_view key, bool fallback, std::string_view help) {
  return *declare<bool>(key, fallback, "true, false", help, [&](std::string_view text) {
    const std::string lower = lower_case(text);
    if (lower == "true" || lower == "1") return true;
    if (lower == "false" || lower == "0") return false;
    refuse(key, fmt::format("{} is neither true nor false", in_quotes(text)));
  });
}

std::string Options::text(std::string_view key, std::string_view fallback, std::string_view help) {
  return *declare<std::string>(key, std::string(fallback), "text", help,
                               [](std::string_view text) { return std::string(text); });
}

std::string Options::list(std::string_view key, std::string_view help) {
  if (const auto given = given_.find(key); given != given_.end())
    given->second.text.insert(0, std::exchange(given->second.earlier, ""));
  return text(key, "", help);
}

std::string Options::word(std::string_view key, std::string_view fallback,
                          const std::vector<std::string>& names, std::string_view help) {
  const std::string allowed = join(names, ", ");
  return *declare<std::string>(key, std::string(fallback), allowed, help,
                               [&](std::string_view text) {
                                 std::string lower = lower_case(text);
                                 if (std::ranges::find(names, lower) == names.end()) {
                                   refuse(key, fmt::format("{} is not one of {}{}", in_quotes(text),
                                                           allowed, hint(lower, names)));
                                 }
                                 return lower;
                               });
}

void Options::refuse(std::string_view key, std::string_view cause) const {
  const auto given = given_.find(key);
  if (given == given_.end()) throw InputError(fmt::format("{}: {}", key, cause));
  const std::string& origin = given->second.origin;
  if (origin == fmt::format("--{}", key)) throw InputError(fmt::format("{}: {}", origin, cause));
  throw InputError(fmt::format("{}: {}: {}", origin, key, cause));
}

void Options::refuse_unknown() const {
  std::vector<std::string> keys;
  keys.reserve(declared_.size());
  for (const Option& option : declared_) keys.push_back(option.key);
  for (const auto& [key, given] : given_) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    throw InputError(fmt::format("{}: there is no option {} here{}", given.origin, in_quotes(key),
                                 hint(key, keys)));
  }
}

}  // namespace strider
