#include "sim/body_faults.hpp"
#include "sim/body_file.hpp"
#include "sim/body_mirror.hpp"
#include "sim/entrant.hpp"
#include "sim/gallery.hpp"
#include "sim/morphology.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using testing::ElementsAre;

Body bundled(const std::string& name) { return parse_body(open_body(name)); }

double score_on(const std::string& walker, const std::string& body) {
  return run_strider(
             {"score", source_path(walker), "--set", "body=" + body, "--starts", "128", "--json"})
      .number("score");
}

TEST(Bodies, ScoreAsInAnIndependentImplementation) {
  EXPECT_NEAR(score_on("tests/data/bodies/quadruped.txt", "quadruped"), 38.9, 2);
  EXPECT_NEAR(score_on("tests/data/bodies/biped.txt", "biped"), 23.4, 1);
  EXPECT_NEAR(score_on("tests/data/bodies/worm.txt", "worm"), 27.5, 1);
  EXPECT_NEAR(score_on("tests/data/walkers/reference/runner.txt",
                       source_path("tests/data/bodies/walker.toml")),
              65.3, 2.5);
}

TEST(Bodies, TheWayASticksEndsAreListedChangesNothing) {
  const Forest programs =
      parse_walker(open_walker(source_path("tests/data/bodies/biped.txt")), bundled("biped"))
          .programs;
  const auto foot_after = [&](const Body& body) {
    const Physics physics = Physics{.seconds = 0.3}.with(body);
    return record_episode(compile_walker(programs, physics), physics, 0).frames.back().positions[3];
  };
  Body turned = bundled("biped");
  std::swap(turned.sticks[0].ends[0], turned.sticks[0].ends[1]);
  EXPECT_LT((foot_after(turned) - foot_after(bundled("biped"))).length(), 1e-3);
}

const std::string two_nodes = "nodes = [{ at = [0, 1] }, { at = [1, 1] }, { at = [0, 0.5] }]\n";
const std::string two_sticks =
    two_nodes + "sticks = [{ ends = [0, 1], push = 9 }, { ends = [0, 2] }]\n";

std::string body_error(const std::string& text) {
  const Scratch scratch;
  Options options;
  options.give("body", scratch.write("b.toml", text));
  return input_error([&] { Physics::read(options); });
}

TEST(BodyFile, ErrorsNameThePlaceThePartAndTheCause) {
  EXPECT_EQ(body_error(two_sticks), "no error");
  std::string crowd = "nodes = [";
  for (int i = 0; i < 65; ++i) crowd += "{ at = [0, 1] },";
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {two_nodes + "sticks = [{ ends = [0, 1], push = 9 }]",
            "b.toml:1:44: node 2 is not connected"},
           {"[[nodes]]\nname = 'left toe'\nat = [0, 0.05]",
            "node 0 (left_toe) reaches below the ground"},
           {two_sticks + "hinges = [{ at = 1, arms = [0, 2] }]",
            "b.toml:3:11: the hinge at node 1 between nodes 0 and 2 has no stick to node 2"},
           {two_sticks + "hinges = [{ at = 0, arms = [1, 2], damping = 9 }]",
            "would blow up at 180 steps"},
           {two_sticks + "hinges = [{ at = 0, arms = [1, 3] }]",
            "b.toml:3:32: there is no such node"},
           {two_sticks + "hinges = [{ at = 0, arms = [1, 2], tork = 3 }]",
            "there is no key \"tork\""},
           {"nodes = [{ at = [0, 1], mass = \"2\" }]", "mass must be a number from 0.01 to 1000"},
           {"nodes = [{ at = [0,5, 1] }]", "at must be a list of two numbers"},
           {two_nodes + "sticks = [{ ends = [0, 1] }, { ends = [0, 2] }]",
            "nothing can move the body"},
           {crowd + "]", "more than the limit of 64 nodes"},
           {two_sticks + "hinges = [{ name = 'push1', at = 0, arms = [1, 2] }]",
            "two parts have the name push1"},
           {"", "the body has no nodes"}}) {
    EXPECT_THAT(body_error(text), HasSubstr(error));
  }
}

TEST(BodyFile, ReadsWhatItPrints) {
  for (const auto& [name, text] : bundled_bodies()) {
    const Body body = bundled(name);
    EXPECT_TRUE(parse_body({"", print_body(body)}) == body) << name;
    EXPECT_TRUE(parse_body({"", print_inline_body(body)}) == body) << name;
  }
}

TEST(Bodies, HaveTheSymmetryOfTheirLimbs) {
  EXPECT_THAT(twins_of(Physics().anatomy()), ElementsAre(0, 2, 1));
  EXPECT_THAT(twins_of(bundled("biped")), ElementsAre(0, 2, 1, 4, 3));
  EXPECT_THAT(twins_of(bundled("quadruped")), ElementsAre(0, 1, 3, 2, 5, 4));
  EXPECT_THAT(twins_of(bundled("worm")), ElementsAre(0, 1, 2, 3, 4));
  Body lame = bundled("biped");
  lame.hinges[2].torque = 5;
  EXPECT_THAT(twins_of(lame), ElementsAre(0, 1, 2, 3, 4));
}

TEST(Bodies, ATwinHingeWithItsArmsTheOtherWayRoundGetsTheOppositeProgram) {
  Body body = bundled("biped");
  std::swap(body.hinges[2].arms[0], body.hinges[2].arms[1]);
  const PrimitiveSet language = body_language(body);
  const Symmetry symmetry(language, real_type, mirror_of(body, twins_of(body)).value());
  const Forest whole = symmetry.whole(
      symmetry.nearest_half(parse_walker({"", "(U(N 1)) (X(N 3)) (R 0)"}, body).programs));
  EXPECT_EQ(whole,
            parse_walker({"", "(-(U(N 1))(U(N 2))) (X(N 3)) (-(R 0)(X(N 4)))"}, body).programs);
  EXPECT_TRUE(symmetry.half(whole));
}

TEST(Bodies, ARunAndItsWalkerNeedTheirFilesNoLonger) {
  const Scratch scratch;
  const std::string body = scratch.write("b.toml", std::string(bundled_bodies().at("quadruped")));
  const std::string ground = scratch.write("g.csv", "x,height\n0,0\n2,0.3\n2,0\n");
  const Words evolve{"evolve",
                     "--set",
                     "body=" + body,
                     "--set",
                     "terrain=" + ground,
                     "--set",
                     "seconds=0.5",
                     "--set",
                     "objective=distance - 0.01 * energy",
                     "--seed",
                     "1",
                     "--json",
                     "--out"};
  const Finished whole = run_strider(evolve + Words{scratch / "whole", "--generations", "8"});
  run_strider(evolve + Words{scratch / "part", "--generations", "3"});
  std::filesystem::remove(body);
  std::filesystem::remove(ground);
  EXPECT_EQ(
      run_strider({"resume", scratch / "part", "--generations", "8", "--json"}).text("solution"),
      whole.text("solution"));
  EXPECT_EQ(
      run_strider({"solve", "--config", scratch / "whole/settings.toml", "--json"}).number("value"),
      whole.number("value"));
  const Finished scored = run_strider({"score", scratch / "whole/best.txt", "--json"});
  EXPECT_EQ(scored.number("score"), whole.number("value"));
  EXPECT_EQ(scored.err, "");
  EXPECT_THAT(run_strider({"show", scratch / "whole", "--as", "infix"}).out,
              HasSubstr("hind_push2 ="));
  EXPECT_EQ(run_strider({"report", scratch / "whole"}).status, 0);
}

TEST(Bodies, RefuseTheStandardWalkersSettings) {
  EXPECT_THAT(run_strider({"evolve", "--set", "body=worm", "--set", "leg_damping=3"}).err,
              HasSubstr("leg_damping: belongs to the standard walker"));
}

TEST(Morphology, KeepsMassAndMuscleAndEveryProgramFitsItsBody) {
  Rng rng(1);
  for (const auto& [name, text] : bundled_bodies()) {
    const Physics physics = Physics{.seconds = 0.2}.with(bundled(name));
    const Morphology morphology(physics);
    Body body = *physics.body;
    Forest programs =
        parse_walker(open_walker(source_path("tests/data/bodies/" + name + ".txt")), body).programs;
    int changes = 0;
    for (int i = 0; i < 200; ++i) {
      const Body moved = morphology.with_moved_node(body, rng);
      const Reshaped child = rng.chance(0.5) && body.nodes.size() > 3
                                 ? morphology.with_fewer_nodes(moved, rng)
                                 : morphology.with_new_limb(moved, rng);
      if (!morphology.admits(child.body)) continue;
      programs =
          inherited(body, programs, child, Forest(child.body.programs(), make_constant(0, 1)));
      body = child.body;
      EXPECT_NEAR(body.mass(), physics.body->mass(), 1e-9);
      EXPECT_NEAR(body.muscle(), physics.body->muscle(), 1e-9);
      const Walker read = parse_walker({"", print_walker(programs, physics.with(body))});
      ASSERT_EQ(read.programs, programs);
      EXPECT_TRUE(std::isfinite(
          run_episode(compile_walker(programs, read.physics), read.physics, 1).distance));
      ++changes;
    }
    EXPECT_GT(changes, 10) << name;
  }
}

TEST(Morphology, AMuscleThatStaysKeepsItsProgram) {
  const Body worm = bundled("worm");
  Reshaped child{worm, {0, 1, 2, 3, 3}};
  child.body.remove({BodyPart::node, 4});
  const Forest programs =
      parse_walker({"", "(R 1)(R 2)(R 3) (X(N 4))(L(P 3))(R 6)(R 7)"}, worm).programs;
  EXPECT_EQ(inherited(worm, programs, child, Forest(5)),
            parse_walker({"", "(R 1)(R 2) (X(N 3))(L(P 2))(R 6)"}, child.body).programs);
}

TEST(EvolvedBodies, RepeatTheirScoreAndResumeUnderEveryEngine) {
  for (const std::string engine : {"hybrid", "ga", "cmaes", "de", "map-elites"}) {
    const Scratch scratch;
    const Words evolve{"evolve",      "--engine",         engine,  "--set",        "body=biped",
                       "--set",       "evolve_body=true", "--set", "max_size=400", "--set",
                       "seconds=0.2", "--seed",           "1",     "--json",       "--out"};
    const Finished whole = run_strider(evolve + Words{scratch / "whole", "--generations", "12"});
    run_strider(evolve + Words{scratch / "part", "--generations", "4", "--threads", "1"});
    EXPECT_EQ(
        run_strider({"resume", scratch / "part", "--generations", "12", "--json"}).text("solution"),
        whole.text("solution"));
    EXPECT_EQ(run_strider({"score", scratch / "whole", "--json"}).number("score"),
              whole.number("value"));
    const Body body = load_entrant(scratch / "whole").physics.anatomy();
    EXPECT_FALSE(body == bundled("biped")) << engine;
    EXPECT_NEAR(body.mass(), 5.5, 0.03) << engine;
    EXPECT_NEAR(body.muscle(), 2 * 30 * (1.5 + 1 + 1), 1.5) << engine;
  }
}

}  // namespace
}  // namespace strider::test
