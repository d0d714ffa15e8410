#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// One named part of a solution. Bounds are included.
struct Variable {
  enum class Kind : std::uint8_t { real, integer, choice, bits, permutation };
  enum class Scale : std::uint8_t { plain, logarithmic };

  std::string name;
  Kind kind = Kind::real;
  double low = 0;
  double high = 1;
  Scale scale = Scale::plain;
  std::vector<Datum> choices;  ///< texts, numbers, or true and false
  std::size_t length = 1;

  static Variable real(std::string name, double low, double high, Scale scale = Scale::plain);
  static Variable integer(std::string name, std::int64_t low, std::int64_t high,
                          Scale scale = Scale::plain);
  static Variable choice(std::string name, std::vector<Datum> choices);
  static Variable bits(std::string name, std::size_t length);
  /// An order of the numbers from 0 to length - 1.
  static Variable permutation(std::string name, std::size_t length);

  /// Why it cannot be searched; empty if it can.
  [[nodiscard]] std::string fault() const;
};

/// All of a problem over named variables, except its cost. Derive from it, and add cost():
///
///     struct Kiln : Space {
///       Kiln() : Space({Variable::real("heat", 900, 1300), Variable::integer("hours", 1, 12)}) {}
///       double cost(const Solution& x) const { return fire(real(x, "heat"), integer(x, "hours"));
///       }
///     };
class Space {
 public:
  /// Every part is held as real numbers, so that every engine searches all of them: a whole number
  /// or a choice is the nearest to its real, and a permutation is the order of its reals.
  using Solution = std::vector<double>;

  static constexpr std::size_t most_values = 100'000;

  /// A variable with a fault, or a name that comes twice, is an InputError.
  explicit Space(std::vector<Variable> variables);

  // A solution's values. A name that no variable of that kind has is a std::logic_error.
  [[nodiscard]] double real(const Solution& x, std::string_view name) const;
  [[nodiscard]] std::int64_t integer(const Solution& x, std::string_view name) const;
  /// Its place among the choices.
  [[nodiscard]] std::size_t choice(const Solution& x, std::string_view name) const;
  [[nodiscard]] std::vector<bool> bits(const Solution& x, std::string_view name) const;
  [[nodiscard]] std::vector<std::int32_t> permutation(const Solution& x,
                                                      std::string_view name) const;

  [[nodiscard]] Solution random(Rng& rng) const;
  void mutate(Solution& x, Rng& rng) const;
  void cross(Solution& child, const Solution& other, Rng& rng) const;
  [[nodiscard]] std::vector<Parameter> parameters(const Solution& x) const;
  void set_parameters(Solution& x, std::span<const double> shares) const;
  [[nodiscard]] std::string default_engine() const;

  /// A JSON object on one line.
  [[nodiscard]] std::string print(const Solution& x) const;
  [[nodiscard]] Solution parse(const Source& source) const;
  [[nodiscard]] Datum datum(const Solution& x) const;

 protected:
  [[nodiscard]] bool has(Variable::Kind kind) const;
  [[nodiscard]] bool has_lists() const {
    return has(Variable::Kind::bits) || has(Variable::Kind::permutation);
  }
  [[nodiscard]] std::size_t value_count() const { return owners_.size(); }

 private:
  /// A variable, and where its reals lie in a solution.
  struct Part : Variable {
    std::size_t first = 0;

    [[nodiscard]] std::span<double> in(Solution& x) const {
      return std::span(x).subspan(first, length);
    }
    [[nodiscard]] std::span<const double> in(const Solution& x) const {
      return std::span(x).subspan(first, length);
    }
    /// Between a real and its share, from 0 to 1, of the way along the scale.
    [[nodiscard]] double value_at(double share) const;
    [[nodiscard]] double share_of(double value) const;
    [[nodiscard]] std::int64_t whole(double value) const;
  };

  [[nodiscard]] const Part& part(std::string_view name, Variable::Kind kind) const;

  /// The places of `keys` from the lowest to the highest, and keys that have a given order.
  static std::vector<std::int32_t> order_of(std::span<const double> keys);
  static void put_in_order(std::span<double> keys, std::span<const std::int32_t> order);

  std::vector<Part> parts_;
  std::vector<std::uint32_t> owners_;  ///< the part of each real
};

/// The variables of a TOML file with the table [variables], in the file's order.
std::vector<Variable> read_variables(const Source& file);

}  // namespace strider
