// Two problems of one's own over ready spaces, for choosing default engines:
//   bench_spaces compare flow_shop --engines hill,anneal,ils,ga --time 0.2
//   bench_spaces compare vessel --engines de,cmaes,ga --evaluations 20000

#include <numbers>

#include "gp/problems/space/space.hpp"
#include "gp/strider.hpp"

namespace strider {
namespace {

/// The makespan of 50 jobs on 10 machines, with times from 1 to 99 as in Taillard's instances.
class FlowShop : public Space {
 public:
  FlowShop() : Space({Variable::permutation("jobs", jobs)}) {
    Rng rng(1);
    for (Times& job : times_) std::ranges::generate(job, [&] { return 1 + rng.below(99); });
  }

  [[nodiscard]] double cost(const Solution& x) const {
    Times ends{};
    for (const std::int32_t job : permutation(x, "jobs")) {
      for (int machine = 0, ready = 0; int& end : ends)
        ready = end = std::max(end, ready) + times_[job][machine++];
    }
    return ends.back();
  }

 private:
  static constexpr int jobs = 50;
  using Times = std::array<int, 10>;

  std::array<Times, jobs> times_{};
};

/// Sandgren's pressure vessel, whose walls come in sixteenths of an inch. Its least cost is
/// 6059.714.
struct Vessel : Space {
  Vessel()
      : Space({Variable::integer("shell", 1, 99), Variable::integer("head", 1, 99),
               Variable::real("radius", 10, 200), Variable::real("length", 10, 200)}) {}

  [[nodiscard]] Outcome cost(const Solution& x) const {
    const double shell = static_cast<double>(integer(x, "shell")) / 16;
    const double head = static_cast<double>(integer(x, "head")) / 16;
    const double r = real(x, "radius");
    const double length = real(x, "length");
    const double volume = std::numbers::pi * r * r * (length + 4 * r / 3);
    return {
        .cost = 0.6224 * shell * r * length + 1.7781 * head * r * r +
                shell * shell * (3.1661 * length + 19.84 * r),
        .violation = std::max({0.0193 * r - shell, 0.00954 * r - head, 1 - volume / 1'296'000})};
  }
};

}  // namespace
}  // namespace strider

int main(int argc, char** argv) {
  using namespace strider;
  Registry registry;
  registry.problems = {make_entry<FlowShop>({.name = "flow_shop"}),
                       make_entry<Vessel>({.name = "vessel"})};
  return run_main(argc, argv, registry);
}
