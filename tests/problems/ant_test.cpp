#include "gp/problems/ant/trail.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// Koza's published solution of the Santa Fe trail.
const std::string koza =
    "(if-food-ahead (move) (progn3 (left) (progn2 (if-food-ahead (move) (right))"
    " (progn2 (right) (progn2 (left) (right)))) (progn2 (if-food-ahead (move) (left)) (move))))";

/// Runs a program's text by plain recursion.
struct PlainAnt {
  ant::Trail trail;
  int steps_left;
  int x = 0, y = 0, dx = 1, dy = 0, eaten = 0;

  ant::Cell& ahead() {
    return trail.cells[(y + dy + trail.height) % trail.height * trail.width +
                       (x + dx + trail.width) % trail.width];
  }

  void run(const std::string_view*& word, bool acts) {
    const std::string_view name = *word++;
    if (name == "if-food-ahead") {
      const bool food = ahead() == ant::Cell::food;
      run(word, acts && food);
      return run(word, acts && !food);
    }
    for (int i = 0; name.starts_with("progn") && i < name.back() - '0'; ++i) run(word, acts);
    if (name.starts_with("progn") || !acts || steps_left-- <= 0) return;
    if (name == "left") dx = std::exchange(dy, -dx);
    if (name == "right") dx = -std::exchange(dy, dx);
    if (name != "move") return;
    if (std::exchange(ahead(), ant::Cell::empty) == ant::Cell::food) ++eaten;
    x = (x + dx + trail.width) % trail.width;
    y = (y + dy + trail.height) % trail.height;
  }
};

TEST(Ant, EatsWhatAPlainInterpreterEats) {
  const auto problem = load("ant", "random:60", {"max_steps=333", "instance=4"});
  const ant::Trail trail = ant::Trail::generate(60, Rng(Stream(4)));
  Rng rng(1);
  for (int i = 0; i < 300; ++i) {
    const AnySolution program = problem->random(rng);
    const std::string text = problem->presenter.print(program);
    const auto words = split(text, "()\n");
    PlainAnt plain{trail, 333};
    for (const std::string_view* word = nullptr; plain.steps_left > 0;)
      plain.run(word = words.data(), true);
    ASSERT_EQ(problem->objective.cost(program), -plain.eaten) << text;
  }
}

TEST(Ant, KozasProgramTakesTheStepsThatItsTextSays) {
  // Food ahead takes one step, so the first two pellets take 2. Without food ahead the program
  // looks left, then right, then ahead again, and moves: left, right, right, left, right, left and
  // move are 7 steps for the gap. The third pellet is step 10. The last lies to the right, and is
  // eaten by the sixth step of that round.
  const Scratch scratch;
  const std::string file = scratch.write("a.trl", "8 4\n ##.#\n    #\n\n\n");
  for (const auto& [steps, food] : {std::pair{1, 1}, {9, 2}, {10, 3}, {15, 3}, {16, 4}}) {
    const auto problem = load("ant", file, {"max_steps=" + std::to_string(steps)});
    EXPECT_EQ(cost_of(*problem, koza), -food) << steps;
  }
  const Finished found = solve("ant " + file + " max_steps=16 --evaluations 1e6");
  EXPECT_EQ(found.number("value"), 4);
  EXPECT_EQ(found.text("stop"), "optimum");
}

TEST(Ant, ReadsShortRowsAndAnyLineEnds) {
  const Scratch scratch;
  for (const char* text :
       {"4 3\n ##\n\n#\n", "4 3\r\n.##.  \r\n....\r\n#", "4 3\r ##\r\r#\r\r\r"}) {
    const auto problem = load("ant", scratch.write("a.trl", text), {"max_steps=2"});
    EXPECT_EQ(problem->objective.lowest_cost(), -3);
    EXPECT_EQ(cost_of(*problem, "(move)"), -2);
    EXPECT_EQ(cost_of(*problem, "(progn2 (left) (move))"), -1) << "north wraps to the last row";
  }
}

TEST(Ant, BadTrailsAreRefusedWithTheirPlace) {
  for (const auto& [text, message] : {std::pair{"3 2\n####\n", "t:2:4: this lies outside"},
                                      {"3 1\n#\n#", "t:3:1: this lies"},
                                      {"3 2\n#x", "t:2:2: a cell must be"},
                                      {"3 2\n...", "no food"},
                                      {"3\n#", "height"},
                                      {"99999 99999\n#", "width"}}) {
    const Source source{"t", text};
    EXPECT_THAT(input_error([&] { ant::Trail::read(source); }), HasSubstr(message));
  }
}

TEST(Ant, AGeneratedTrailHasItsPelletsAndCanBeFollowed) {
  for (const int pellets : {1, 2, 89, 400})
    EXPECT_EQ(ant::Trail::generate(pellets, Rng(pellets)).pellets(), pellets);
  const Scratch scratch;
  const Finished found = solve("ant random:30 --evaluations 1e6 --solution " + scratch / "ant.txt");
  EXPECT_EQ(found.number("value"), 30);
  EXPECT_EQ(
      run_strider({"check", "ant", "random:30", scratch / "ant.txt", "--json"}).number("value"),
      30);
}

}  // namespace
}  // namespace strider::test
