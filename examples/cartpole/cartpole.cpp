// A controller that balances a pole on a cart, as a typed tree.
// docs/tutorial-cartpole.md walks through it.

#include <gp/problems/tree_problem.hpp>
#include <gp/strider.hpp>

#include <cmath>

using namespace strider;

constexpr double time_step = 0.02;  // s
constexpr double track_end = 2.4;   // m from the middle

struct Cart {
  double x, speed;     // m, m/s
  double angle, spin;  // rad from upright, rad/s

  bool has_failed() const { return std::abs(x) > track_end || std::abs(angle) > 0.21; }

  // One Euler step of a frictionless cart and a uniform pole, under a force in N.
  void step(double force) {
    constexpr double pole_mass = 0.1, mass = 1.1, half_length = 0.5, gravity = 9.8;  // kg, m, m/s²
    const double sine = std::sin(angle), cosine = std::cos(angle);
    const double push = (force + pole_mass * half_length * spin * spin * sine) / mass;
    const double turning = (gravity * sine - cosine * push) /
                           (half_length * (4.0 / 3 - pole_mass * cosine * cosine / mass));
    x += time_step * speed;
    speed += time_step * (push - pole_mass * half_length * turning * cosine / mass);
    angle += time_step * spin;
    spin += time_step * turning;
  }
};

constexpr Type real = 0, boolean = 1;

PrimitiveSet cart_language() {
  const Function magnitude = [](double a, double, double) { return std::abs(a); };
  return {
      .types = {"real", "bool"},
      .primitives = {{.name = "x", .operation = Operation::input, .result = real, .slot = 0},
                     {.name = "speed", .operation = Operation::input, .result = real, .slot = 1},
                     {.name = "angle", .operation = Operation::input, .result = real, .slot = 2},
                     {.name = "spin", .operation = Operation::input, .result = real, .slot = 3},
                     {"R", Operation::real, real},
                     {"B", Operation::boolean, boolean},
                     {"+", Operation::add, real, {real, real}},
                     {"-", Operation::subtract, real, {real, real}},
                     {"*", Operation::multiply, real, {real, real}},
                     {">", Operation::greater, boolean, {real, real}},
                     {"if", Operation::choose, real, {boolean, real, real}},
                     {"abs", Operation::call, real, {real}, 0, 0, magnitude}},
      .inputs = 4};
}

// One tree, of type bool: whether to push to the right.
struct CartPole : TreeProblem {
  explicit CartPole(const Settings& settings) : TreeProblem(cart_language(), {boolean}, settings) {}

  static Measure measure() {
    return {
        .name = "score", .unit = "s", .maximised = true, .cases = "starts", .failures = "falls"};
  }

  static void suggest(Options& options) { options.suggest("population", "200"); }

  // The time for which the pole stays up, of 10 s. It counts for less away from the middle.
  Outcome evaluate(const Forest& trees, const Trial& trial) const {
    Rng rng(Stream(static_cast<std::uint64_t>(trial.purpose)) / trial.index);
    Cart cart{rng.uniform(-1, 1), rng.uniform(-0.2, 0.2), rng.uniform(-0.1, 0.1),
              rng.uniform(-0.2, 0.2)};
    const Code code = compile(trees, language());
    Machine machine(code);
    Outcome outcome{.cost = 0};
    for (; outcome.work <= 500 && !cart.has_failed(); ++outcome.work) {
      outcome.cost -= time_step * (1 - std::abs(cart.x) / track_end);
      machine.run(std::array{cart.x, cart.speed, cart.angle, cart.spin});
      cart.step(machine.output(0) != 0 ? 10 : -10);
    }
    outcome.failed = cart.has_failed();
    return outcome;
  }
};

int main(int argc, char** argv) {
  return run_main<CartPole>(argc, argv,
                            {.name = "cartpole",
                             .summary = "a controller that keeps a pole up on a cart",
                             .engine = "ga",
                             .default_seconds = 2});
}
