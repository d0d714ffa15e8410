#pragma once

#include <memory>
#include <utility>

#include "gp/core/archive.hpp"

namespace strider {

std::size_t length_of(const auto& solution) {
  if constexpr (requires { solution.size(); }) return solution.size();
  return 1;
}

/// A solution of any problem, as a value. Only its problem looks inside.
class AnySolution {
 public:
  AnySolution() = default;
  AnySolution(const AnySolution& other) : box_(other.box_ ? other.box_->clone() : nullptr) {}
  AnySolution(AnySolution&&) noexcept = default;
  AnySolution& operator=(AnySolution&&) noexcept = default;

  /// Reuses the memory that it holds, so a population breeds without allocating.
  /// Both must belong to the same problem.
  AnySolution& operator=(const AnySolution& other) {
    if (this == &other) return *this;
    if (box_ && other.box_) {
      box_->assign(*other.box_);
    } else {
      *this = AnySolution(other);
    }
    return *this;
  }

  template <class T>
  static AnySolution of(T value) {
    if constexpr (std::is_same_v<T, AnySolution>) {
      return value;
    } else {
      AnySolution solution;
      solution.box_ = std::make_unique<Holder<T>>(std::move(value));
      return solution;
    }
  }

  [[nodiscard]] bool empty() const { return !box_; }

  /// The number of items, if the solution is a list of them; otherwise 1.
  [[nodiscard]] std::size_t length() const { return box_->length(); }

  template <class T>
  T& as() {
    return static_cast<Holder<T>&>(*box_).value;
  }
  template <class T>
  [[nodiscard]] const T& as() const {
    if constexpr (std::is_same_v<T, AnySolution>) {
      return *this;
    } else {
      return static_cast<const Holder<T>&>(*box_).value;
    }
  }

  void save(Writer& writer) const;

  /// `reader` must be a SolutionReader.
  void load(Reader& reader);

 private:
  struct Box {
    virtual ~Box() = default;
    [[nodiscard]] virtual std::unique_ptr<Box> clone() const = 0;
    [[nodiscard]] virtual std::size_t length() const = 0;
    virtual void assign(const Box& other) = 0;
    virtual void serialize(Archive archive) = 0;
  };

  template <class T>
  struct Holder final : Box {
    explicit Holder(T initial) : value(std::move(initial)) {}
    [[nodiscard]] std::unique_ptr<Box> clone() const override {
      return std::make_unique<Holder>(value);
    }
    [[nodiscard]] std::size_t length() const override { return length_of(value); }
    void assign(const Box& other) override { value = static_cast<const Holder&>(other).value; }
    void serialize(Archive archive) override { archive(value); }
    T value;
  };

  std::unique_ptr<Box> box_;
};

/// Reads bytes that hold solutions, whose type it knows from a blank one.
class SolutionReader : public BytesReader {
 public:
  SolutionReader(std::string bytes, AnySolution blank)
      : BytesReader(std::move(bytes)), blank_(std::move(blank)) {}

  [[nodiscard]] const AnySolution& blank() const { return blank_; }

 private:
  AnySolution blank_;
};

inline void AnySolution::save(Writer& writer) const {
  writer(!empty());
  if (box_) box_->serialize(Archive(writer));
}

inline void AnySolution::load(Reader& reader) {
  bool present = false;
  reader(present);
  *this = present ? dynamic_cast<SolutionReader&>(reader).blank() : AnySolution();
  if (box_) box_->serialize(Archive(reader));
}

}  // namespace strider
