#pragma once

#include <memory>
#include <string>

namespace strider {

/// A setting that is too large to copy for each episode, with the text that it reads back from.
template <class Value>
class Shared {
 public:
  Shared() = default;
  Shared(Value value, std::string text)
      : held_(std::make_shared<const Held>(std::move(value), std::move(text))) {}

  explicit operator bool() const { return held_ != nullptr; }
  const Value& operator*() const { return held_->first; }
  const Value* operator->() const { return &held_->first; }

  /// Empty if there is no value.
  [[nodiscard]] std::string text() const { return held_ ? held_->second : ""; }

  bool operator==(const Shared& other) const { return text() == other.text(); }

 private:
  using Held = std::pair<Value, std::string>;

  std::shared_ptr<const Held> held_;
};

}  // namespace strider
