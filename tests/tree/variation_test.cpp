#include <numeric>
#include <set>

#include "gp/tree/constants.hpp"
#include "gp/tree/grower.hpp"
#include "gp/tree/printer.hpp"
#include "gp/tree/shrinker.hpp"
#include "tests/support/support.hpp"
#include "tests/tree/fixtures.hpp"

namespace strider::test {
namespace {

/// The parser checks types and arities, and works out the sizes afresh.
bool is_well_formed(const Forest& forest) {
  return parse_forest({"test", to_sexpr(forest, walker_language())}, walker_language(),
                      walker_roots) == forest;
}

Samples normal_samples() {
  Rng rng(1);
  Samples samples(2000, std::vector<double>(12));
  for (auto& sample : samples) std::ranges::generate(sample, [&] { return rng.normal(); });
  return samples;
}

TEST(Breeder, KeepsTypesAndLimitsThroughLongBreeding) {
  const Breeder breeder = walker_breeder(25, 6);
  Rng rng(4);
  std::vector<Forest> population(10);
  for (Forest& forest : population) forest = breeder.random(rng);
  std::size_t largest = 0;
  for (int i = 0; i < 3000; ++i) {
    Forest child = rng.pick(population);
    breeder.cross(child, rng.pick(population), rng);
    breeder.mutate(child, rng);
    ASSERT_TRUE(is_well_formed(child));
    for (const Tree& tree : child) {
      ASSERT_LE(depth(tree), 6);
      largest = std::max(largest, tree.size());
    }
    rng.pick(population) = child;
  }
  EXPECT_EQ(largest, 25);
}

TEST(Breeder, RampsTheDepthOfNewTrees) {
  const Breeder breeder = walker_breeder();
  Rng rng(5);
  std::set<int> depths;
  for (int i = 0; i < 200; ++i) depths.insert(depth(breeder.random(rng)[0]));
  // Up to 4 levels of functions, over a constant or over a sensor and its node.
  EXPECT_EQ(depths, (std::set{1, 2, 3, 4, 5, 6}));
}

TEST(Breeder, EachMutationDoesWhatItsNameSays) {
  const Breeder breeder = walker_breeder();
  const Tree parent = parse_real_tree("(+(*(R 0.5)(X(N 1)))(-(Y(N 0))(R 2)))");
  Rng rng(6);
  const auto mutant = [&](Mutation kind) {
    Tree tree = parent;
    while (!breeder.mutate(tree, kind, rng) || tree == parent) tree = parent;
    return tree;
  };
  const auto changed_nodes = [&](const Tree& tree) {
    return tree.size() != parent.size()
               ? -1
               : std::inner_product(tree.begin(), tree.end(), parent.begin(), 0, std::plus(),
                                    std::not_equal_to());
  };
  for (int i = 0; i < 50; ++i) {
    EXPECT_EQ(changed_nodes(mutant(Mutation::point)), 1);
    const Tree nudged = mutant(Mutation::constant);
    EXPECT_EQ(changed_nodes(nudged), 1);
    EXPECT_NE(constants_of({nudged}, walker_language()), (std::vector{0.5, 2.0}));
    EXPECT_LT(mutant(Mutation::hoist).size(), parent.size());
    EXPECT_EQ(mutant(Mutation::scale).size(), parent.size() + 2);
    EXPECT_GE(mutant(Mutation::term).size(), parent.size() + 4);
    EXPECT_GE(mutant(Mutation::insert).size(), parent.size() + 2);
    EXPECT_LT(mutant(Mutation::drop).size(), parent.size());
  }
}

TEST(Breeder, LetsAnOversizedTreeChangeButNotGrow) {
  const Breeder breeder = walker_breeder(3, 2);
  const Forest parent(3, parse_real_tree("(+(*(R 0.5)(X(N 1)))(-(Y(N 0))(R 2)))"));
  Rng rng(7);
  int changed = 0;
  for (int i = 0; i < 100; ++i) {
    Forest child = parent;
    breeder.mutate(child, rng);
    EXPECT_LE(node_count(child), node_count(parent));
    changed += child != parent ? 1 : 0;
  }
  EXPECT_GT(changed, 70);
}

TEST(Grower, AddsConstantsWithoutChangingAnyOutput) {
  const Breeder breeder = walker_breeder();
  const Grower grower(walker_language(), breeder, real_type,
                      {parse_real_tree("(X(N 1))"), parse_real_tree("(V(N 0))")});
  Rng rng(8);
  for (int i = 0; i < 50; ++i) {
    const Forest parent = breeder.random(rng);
    Forest child = parent;
    grower.widen(child, 1000);
    const Forest widened = child;
    grower.widen(child, 1000);
    EXPECT_EQ(child, widened);
    EXPECT_GT(node_count(child), node_count(parent));
    ASSERT_TRUE(is_well_formed(child));
    Sensors sensors;
    std::ranges::generate(sensors, [&] { return rng.normal(); });
    for (int tree = 0; tree < 3; ++tree)
      EXPECT_EQ(walk(child[tree], sensors), walk(parent[tree], sensors));
  }
}

TEST(Constants, AreScaledByTheirEffect) {
  // With a standard normal X, the slopes are 10 X, 0.5 X, 1 and, in a dead branch, 0.
  const Tree tree = parse_real_tree("(+(*(R 0.5)(*(R 10)(X(N 0))))(I(B true)(R 0)(R 3)))");
  const auto scales = constant_scales({tree}, walker_language(), std::array{normal_samples()});
  EXPECT_THAT(scales,
              testing::Pointwise(testing::DoubleNear(0.08), std::vector{0.1, 2.0, 1.0, 0.0}));
}

TEST(Shrinker, RemovesWeakPartsAndKeepsStrongOnes) {
  const Tree tree = parse_real_tree(
      "(+(+(*(R 0.001)(U(N 0)))(R 0.25))(I(<(X(N 0))(R 50))(*(R 0.5)(V(N 1)))(Y(N 2))))");
  const Tree shrunk = shrink(tree, walker_language(), normal_samples(), 0.01, effective_output);
  EXPECT_THAT(to_sexpr(shrunk, walker_language()),
              testing::MatchesRegex(R"(\(\+\(R 0\.2[45][0-9]*\)\(\*\(R 0\.5\)\(V\(N 1\)\)\)\))"));
}

TEST(Shrinker, FindsTheWeakTermsAmongThousands) {
  std::string strong = "(V(N 1))";
  std::string mixed = "(+(*(R 1e-9)(U(N 0)))(V(N 1)))";
  for (int level = 0; level < 12; ++level) {
    for (std::string* sum : {&strong, &mixed}) *sum = "(+" + *sum + *sum + ')';
  }
  Samples samples = normal_samples();
  samples.resize(100);
  EXPECT_TRUE(shrink(parse_real_tree(mixed), walker_language(), samples, 0.01, std::identity()) ==
              parse_real_tree(strong));
}

TEST(Shrinker, WeighsAPartByAllTheSamples) {
  Samples samples(400, std::vector<double>(12));
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i][1] = static_cast<double>(i);
  samples[0][0] = 1;  // without (X(N 0)) the root mean square changes by 1 / 20
  const Tree tree = parse_real_tree("(-(X(N 1))(X(N 0)))");
  EXPECT_EQ(shrink(tree, walker_language(), samples, 0.051, std::identity()).size(), 2);
  EXPECT_EQ(shrink(tree, walker_language(), samples, 0.049, std::identity()).size(), 5);
}

}  // namespace
}  // namespace strider::test
