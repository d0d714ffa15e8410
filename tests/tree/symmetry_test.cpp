#include "gp/tree/constants.hpp"
#include "gp/tree/controller_breeder.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/responses.hpp"
#include "sim/sensor_samples.hpp"
#include "sim/walker_file.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

const Mirror legs{.indices = {{node_type, {0, 2, 1}}},
                  .trees = {{0, true}, {2, false}, {1, false}}};

Sensors normal_sensors(Rng& rng) {
  Sensors sensors;
  std::ranges::generate(sensors, [&] { return rng.normal(); });
  return sensors;
}

/// From the definition: with the feet's sensors exchanged, the pushes are too, and the angle turns.
bool acts_symmetrically(const Forest& forest, Rng& rng) {
  const Sensors sensors = normal_sensors(rng);
  Sensors exchanged = sensors;
  for (std::size_t i = 0; i < sensors.size(); i += 3) std::swap(exchanged[i + 1], exchanged[i + 2]);
  return same_value(walk(forest[0], sensors), -walk(forest[0], exchanged)) &&
         same_value(walk(forest[1], sensors), walk(forest[2], exchanged));
}

ControllerBreeder controller_breeder(std::size_t max_size, double symmetry) {
  Options options;
  ControllerSettings settings = ControllerSettings::read(options, 3, 200);
  settings.max_size = max_size;
  settings.symmetry = symmetry;
  return {walker_language(), real_type, legs, typical_sensors({}), settings};
}

TEST(Sums, MergeLikeTermsAtEveryLevel) {
  const auto merged = [](const std::string& text) {
    return to_sexpr(Sums(walker_language(), real_type).merged(parse_real_tree(text)),
                    walker_language());
  };
  EXPECT_EQ(merged("(+(+(*(R 2)(X(N 1)))(R 1))(-(*(X(N 1))(R 0.5))(R 4)))"),
            "(+(*(R 2.5)(X(N 1)))(R -3))");
  EXPECT_EQ(merged("(*(R 2)(+(*(R 3)(U(N 0)))(R 1)))"), "(+(*(R 6)(U(N 0)))(R 2))");
  EXPECT_EQ(merged("(*(R 2)(-(U(N 1))(U(N 2))))"), "(*(R 2)(-(U(N 1))(U(N 2))))");
  EXPECT_EQ(merged("(I(<(-(Y(N 1))(Y(N 1)))(V(N 0)))(+(R 1)(R 2))(R 0))"),
            "(I(<(R 0)(V(N 0)))(R 3)(R 0))");
}

TEST(Sums, MergingKeepsOutputsAndAddsNoNodes) {
  const Breeder breeder = walker_breeder();
  const Sums sums(walker_language(), real_type);
  Rng rng(1);
  for (int i = 0; i < 500; ++i) {
    for (const Tree& tree : breeder.random(rng)) {
      const Tree merged = sums.merged(tree);
      const Sensors sensors = normal_sensors(rng);
      const double output = walk(tree, sensors);
      EXPECT_LE(merged.size(), tree.size());
      EXPECT_NEAR(walk(merged, sensors), output, 1e-9 * (1 + std::abs(output)))
          << to_sexpr(tree, walker_language());
    }
  }
}

TEST(Symmetry, AnyHalfMakesASymmetricForestThatFoldsAgain) {
  const Breeder breeder = walker_breeder();
  const Symmetry symmetry(walker_language(), real_type, legs);
  Rng rng(2);
  for (int i = 0; i < 500; ++i) {
    const Forest whole = symmetry.whole(symmetry.nearest_half(breeder.random(rng)));
    EXPECT_TRUE(acts_symmetrically(whole, rng)) << to_sexpr(whole, walker_language());
    EXPECT_TRUE(symmetry.half(whole)) << to_sexpr(whole, walker_language());
  }
}

TEST(Symmetry, IsSeenInAWalkerFile) {
  const Symmetry symmetry(walker_language(), real_type, legs);
  const auto half = [&](const std::string& programs) {
    const auto found = symmetry.half(parse_walker({"test", programs}).programs);
    return found ? to_sexpr(*found, walker_language()) : "none";
  };
  EXPECT_EQ(half("(*(R 2)(-(U(N 1))(U(N 2)))) (Y(N 2)) (Y(N 1))"), "(*(R 2)(U(N 1)))\n(Y(N 2))\n");
  EXPECT_EQ(half("(*(R 2)(-(U(N 1))(U(N 2)))) (Y(N 2)) (Y(N 2))"), "none");
  EXPECT_EQ(half("(R 0.4) (Y(N 2)) (Y(N 1))"), "none");
}

TEST(ControllerBreeder, KeepsSymmetryAndSizeThroughLongBreeding) {
  const ControllerBreeder breeder = controller_breeder(60, 1);
  Rng rng(3);
  std::vector<Forest> population(10);
  std::ranges::generate(population, [&] { return breeder.random(rng); });
  int changes = 0;
  for (int i = 0; i < 2000; ++i) {
    const Forest donor = rng.pick(population);
    Forest& child = rng.pick(population);
    const Forest parent = child;
    if (i % 4 == 0) breeder.cross(child, donor, rng, 0);
    if (i % 4 == 1) breeder.splice(child, donor, rng, 0);
    if (i % 4 == 2) breeder.mutate(child, rng, 0);
    if (i % 40 == 3) breeder.drop(child, rng);
    changes += child != parent ? 1 : 0;
    ASSERT_LE(node_count(child), 60);
    ASSERT_TRUE(acts_symmetrically(child, rng)) << to_sexpr(child, walker_language());
  }
  EXPECT_GT(changes, 750);
}

TEST(ControllerBreeder, CanBreakASymmetryAndMakeOne) {
  const ControllerBreeder breeder = controller_breeder(400, 1);
  Rng rng(4);
  int broken = 0;
  for (int i = 0; i < 50; ++i) {
    Forest forest = breeder.random(rng);
    breeder.mutate_one_side(forest, rng, 0);
    broken += acts_symmetrically(forest, rng) ? 0 : 1;
    breeder.mirror(forest, rng, 0);
    EXPECT_TRUE(acts_symmetrically(forest, rng));
  }
  EXPECT_GT(broken, 40);
}

TEST(Constants, KeepOnlyTheDigitsThatMatter) {
  // The second weight acts a thousand times as strongly, and the third hardly at all.
  Forest forest{parse_real_tree(
      "(+(+(*(R 0.5012345)(X(N 0)))(*(R 0.5012345)(*(R 1000)(X(N 1)))))(*(R 1e-5)(X(N 2))))")};
  Rng rng(5);
  std::vector<Sensors> samples(200);
  std::ranges::generate(samples, [&] { return normal_sensors(rng); });
  round_constants(forest, walker_language(), [&](const Forest& trees) {
    std::vector<double> outputs(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) outputs[i] = walk(trees[0], samples[i]);
    return outputs;
  });
  EXPECT_EQ(constants_of(forest, walker_language()), (std::vector{0.5, 0.50123, 1000.0, 0.0}));
}

}  // namespace
}  // namespace strider::test
