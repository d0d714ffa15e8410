// The test problems of Zitzler, Deb and Thiele (2000), and of Deb, Thiele, Laumanns and Zitzler
// (2002). Each has a distance g, which is least on the front.

#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "gp/core/text.hpp"
#include "gp/problems/function/landscapes.hpp"
#include "gp/problems/function/system.hpp"
#include "gp/problems/reading.hpp"

namespace strider {
namespace {

using Reals = std::span<const double>;

constexpr double half_turn = std::numbers::pi;

Outcome zdt(int number, Reals x) {
  const Reals rest = x.subspan(1);
  const double first =
      number == 6 ? 1 - std::exp(-4 * x[0]) * std::pow(std::sin(6 * half_turn * x[0]), 6) : x[0];
  const double g =
      number == 4
          ? 1 + sum_over(rest,
                         [](double v) { return 10 + v * v - 10 * std::cos(4 * half_turn * v); })
      : number == 6 ? 1 + 9 * std::pow(mean(rest), 0.25)
                    : 1 + 9 * mean(rest);
  const double ratio = first / g;
  double shape = number == 2 || number == 6 ? 1 - ratio * ratio : 1 - std::sqrt(ratio);
  if (number == 3) shape -= ratio * std::sin(10 * half_turn * first);
  return {.cost = first, .objectives = {g * shape}};
}

double dtlz_distance(int number, Reals rest) {
  if (number == 6) return sum_over(rest, [](double v) { return std::pow(v, 0.1); });
  if (number == 7) return 1 + 9 * mean(rest);
  if (number != 1 && number != 3)
    return sum_over(rest, [](double v) { return (v - 0.5) * (v - 0.5); });
  return 100 * sum_over(rest, [](double v) {
           return 1 + (v - 0.5) * (v - 0.5) - std::cos(20 * half_turn * (v - 0.5));
         });
}

Outcome dtlz(int number, std::size_t objectives, Reals x) {
  const Reals position = x.first(objectives - 1);
  const double g = dtlz_distance(number, x.subspan(objectives - 1));
  if (number == 7) {
    const double ripples =
        sum_over(position, [](double v) { return v * (1 + std::sin(3 * half_turn * v)); });
    Outcome outcome{.cost = x[0], .objectives = {position.begin() + 1, position.end()}};
    outcome.objectives.push_back((1 + g) * static_cast<double>(objectives) - ripples);
    return outcome;
  }
  // Each coordinate splits what is left between the last objective that has none yet and the rest.
  Outcome outcome{.cost = (number == 1 ? 0.5 : 1) * (1 + g),
                  .objectives = std::vector<double>(position.size())};
  for (std::size_t i = 0; i < position.size(); ++i) {
    double share = number == 4 ? std::pow(x[i], 100) : x[i];
    if (number >= 5 && i > 0) share = (1 + 2 * g * share) / (2 * (1 + g));
    const double angle = share * half_turn / 2;
    outcome.objectives[position.size() - 1 - i] =
        outcome.cost * (number == 1 ? 1 - share : std::sin(angle));
    outcome.cost *= number == 1 ? share : std::cos(angle);
  }
  return outcome;
}

}  // namespace

std::optional<System> System::standard(const Source& input) {
  const std::vector<std::string_view> fields = split(input.text, ":");
  const std::string name = fields.empty() ? "" : lower_case(fields[0]);
  const std::size_t digit = name.find_first_of("0123456789");
  const std::string family = name.substr(0, digit);
  if ((family != "zdt" && family != "dtlz") ||
      name.find_first_not_of("0123456789", digit) != std::string::npos)
    return std::nullopt;
  const bool is_zdt = family == "zdt";
  const int number = digit == name.size() - 1 ? name.back() - '0' : 0;
  if (number < 1 || number > (is_zdt ? 6 : 7) || (is_zdt && number == 5))
    input.fail(0, "there are zdt1 to zdt4, zdt6, and dtlz1 to dtlz7");
  if (fields.size() > (is_zdt ? 2 : 3))
    input.fail(fields.back(), "expected zdt1:VARIABLES or dtlz2:VARIABLES:OBJECTIVES");
  const std::int64_t objectives =
      is_zdt ? 2
      : fields.size() < 3
          ? 3
          : read_integer(input, fields[2], {2, Measure::most_objectives}, "a number of objectives");
  const std::int64_t usual = is_zdt ? (number <= 3 ? 30 : 10)
                                    : 2 + (number == 1   ? 5
                                           : number == 7 ? 20
                                                         : 10);
  const std::int64_t size =
      fields.size() < 2 ? usual
                        : read_integer(input, fields[1], {objectives, RealBox::most_dimensions},
                                       "a number of variables");

  System system{
      std::vector(size, is_zdt && number == 4 ? Range<double>{-5, 5} : Range<double>{0, 1}),
      {"f1"}};
  system.bounds[0] = {0, 1};
  for (int i = 1; i <= objectives; ++i) system.measure.objectives.push_back(fmt::format("f{}", i));
  // A tenth past the worst that the true front has.
  system.measure.reference.assign(objectives, !is_zdt && number == 1 ? 0.55 : 1.1);
  if (number == 7) system.measure.reference.back() = 22.0 * static_cast<double>(objectives) / 10;
  system.outcome = [=](Reals x) { return is_zdt ? zdt(number, x) : dtlz(number, objectives, x); };
  return system;
}

}  // namespace strider
