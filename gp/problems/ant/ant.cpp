#include <fmt/format.h>

#include <algorithm>

#include "gp/picture/painter.hpp"
#include "gp/problems/ant/trail.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tree_problem.hpp"
#include "gp/search/make_entry.hpp"
#include "gp/tree/pruner.hpp"

namespace strider {
namespace ant {
namespace {

enum Symbol : PrimitiveId { move, right, left, if_food_ahead, progn2, progn3 };

PrimitiveSet ant_language() {
  const auto form = [](const char* name, std::size_t arity) {
    return Primitive{name, Operation::own, 0, std::vector<Type>(arity)};
  };
  return {.types = {"action"},
          .primitives = {form("move", 0), form("right", 0), form("left", 0),
                         form("if-food-ahead", 2), form("progn2", 2), form("progn3", 3)}};
}

/// A program as a finite automaton. Its state is the action that it took last, and what the ant
/// then sees settles the next one, so a step takes the same time however large the tree is.
class Automaton {
 public:
  struct Action {
    std::uint32_t state;  ///< twice its node, to which 1 is added if food is ahead
    std::uint16_t turn;   ///< in quarters, clockwise
    std::uint16_t moves;  ///< 0 or 1
  };

  explicit Automaton(const Tree& tree) : first_(2 * tree.size()), next_(2 * tree.size()) {
    for (std::size_t at = tree.size(); at-- > 0;) {
      const PrimitiveId symbol = tree[at].primitive;
      for (const std::size_t food : {0, 1}) {
        const std::size_t entered =
            at + 1 + (symbol == if_food_ahead && food == 0 ? tree[at + 1].size : 0);
        first_[2 * at + food] =
            symbol < if_food_ahead ? action_of(symbol, at) : first_[2 * entered + food];
      }
    }
    std::copy_n(first_.begin(), 2, next_.begin());  // the program starts over
    for (std::size_t at = 0; at < tree.size(); ++at) {
      const std::size_t end = at + tree[at].size;
      for (std::size_t child = at + 1; child < end; child += tree[child].size) {
        const std::size_t sibling = child + tree[child].size;
        const bool goes_on = tree[at].primitive != if_food_ahead && sibling < end;
        std::copy_n(goes_on ? &first_[2 * sibling] : &next_[2 * at], 2, &next_[2 * child]);
      }
    }
  }

  /// State 0 is the start.
  [[nodiscard]] Action after(std::uint32_t state, bool food_ahead) const {
    return next_[state + (food_ahead ? 1 : 0)];
  }

 private:
  static Action action_of(PrimitiveId symbol, std::size_t at) {
    return {static_cast<std::uint32_t>(2 * at),
            static_cast<std::uint16_t>(symbol == left    ? 3
                                       : symbol == right ? 1
                                                         : 0),
            static_cast<std::uint16_t>(symbol == move ? 1 : 0)};
  }

  std::vector<Action> first_;  ///< the action with which each subtree begins
  std::vector<Action> next_;   ///< the one that follows it
};

/// Koza's artificial ant: a program that is run over and over, to eat the food along a trail.
class Ant : public TreeProblem {
 public:
  struct Settings {
    std::optional<std::int64_t> steps;
    Stream instance;
    BreederSettings breeding;

    static Settings read(Options& options) {
      options.suggest("max_nodes", "100");
      return {options.optional_integer(
                  "max_steps", {1, 100'000},
                  "moves and turns; 600 up to 32 by 32, else 3000; for random:N, 7 N"),
              read_instance(options), BreederSettings::read(options, false)};
    }
  };

  Ant(const Source& input, const Settings& settings)
      : TreeProblem(ant_language(), {0}, settings.breeding) {
    const auto pellets = random_size(input, {1, 400}, "a number of pellets");
    trail_ = pellets ? Trail::generate(static_cast<int>(*pellets), Rng(settings.instance))
                     : Trail::read(input);
    pellets_ = trail_.pellets();
    // A generated trail allows about as many steps for each pellet as the Santa Fe trail does.
    const int usual = pellets ? 7 * pellets_ : trail_.cells.size() <= 1024 ? 600 : 3000;
    steps_ = static_cast<int>(settings.steps.value_or(usual));
    for (int cell = 0, numbered = 0; cell < std::ssize(trail_.cells); ++cell)
      pellet_in_.push_back(trail_.cells[cell] == Cell::food ? ++numbered : 0);
    for (int pose = 0; pose < 4 * std::ssize(trail_.cells); ++pose) {
      const int cell = trail_.ahead(pose / 4, pose % 4);
      views_.push_back({static_cast<std::uint32_t>(4 * cell + pose % 4), pellet_in_[cell]});
    }
  }

  [[nodiscard]] Measure measure() const {
    return {.name = "food", .maximised = true, .doubts = trail_.doubts};
  }
  [[nodiscard]] double lowest_cost() const { return -pellets_; }

  void parameters() = delete;  // an ant has no constants

  void suggest(Options& options) const {
    options.suggest("round", std::to_string(std::clamp(2'000'000 / steps_, 16, 4096)));
    options.suggest("population", steps_ > 10'000 ? "100" : "500");
  }

  [[nodiscard]] double cost(const Forest& program) const {
    return -walk(program[0], [](std::uint32_t /*cell*/) {}).eaten;
  }

  /// Removes the parts that do not help, unless that would take long.
  void finish(Forest& program) const {
    constexpr std::size_t most_steps = 3'000'000;  // for one pass over the tree; about 30 ms
    if (program[0].size() * steps_ > most_steps) return;
    const double allowed = cost(program);
    program[0] =
        prune(program[0], language(), [&](const Tree& tree) { return cost({tree}) <= allowed; });
  }

  [[nodiscard]] Remarks remarks(const Forest& program) const {
    const Walk result = walk(program[0], [](std::uint32_t /*cell*/) {});
    return {.notes = fmt::format("ate {} of {} pellets, in {} of {} steps\n", result.eaten,
                                 pellets_, result.steps, steps_),
            .facts = {{"pellets", std::int64_t{pellets_}},
                      {"missing_rows", std::int64_t{trail_.missing_rows}},
                      {"steps_taken", std::int64_t{result.steps}},
                      {"max_steps", std::int64_t{steps_}}}};
  }

  [[nodiscard]] std::string picture(const Forest& program) const {
    std::vector<int> path{0};
    walk(program[0], [&](std::uint32_t cell) {
      if (std::cmp_not_equal(cell, path.back())) path.push_back(static_cast<int>(cell));
    });
    return to_svg(draw_trail(trail_, path));
  }

 private:
  /// What lies before the ant in a pose, which is four times its cell plus its heading.
  struct View {
    std::uint32_t pose;    ///< after a move
    std::uint32_t pellet;  ///< counted from 1; 0 for none
  };

  struct Walk {
    int eaten = 0;
    int steps = 0;
  };

  /// The steps have no branches, since a processor could not foretell them.
  Walk walk(const Tree& tree, auto visit) const {
    const Automaton automaton(tree);
    std::vector<std::uint16_t> is_left(pellets_ + 1, 1);
    is_left[0] = is_left[pellet_in_[0]] = 0;
    Walk walk{pellet_in_[0] > 0 ? 1 : 0};
    for (std::uint32_t pose = 0, state = 0; walk.steps < steps_ && walk.eaten < pellets_;
         ++walk.steps) {
      const View view = views_[pose];
      const std::uint16_t food = is_left[view.pellet];
      const Automaton::Action action = automaton.after(state, food != 0);
      if ((food & action.moves) != 0) {
        is_left[view.pellet] = 0;
        ++walk.eaten;
      }
      const std::uint32_t turned = (pose & ~3U) | ((pose + action.turn) & 3);
      pose = turned ^ ((turned ^ view.pose) & (0U - action.moves));
      state = action.state;
      visit(pose / 4);
    }
    return walk;
  }

  Trail trail_;
  int pellets_;
  int steps_;
  std::vector<std::uint32_t> pellet_in_;
  std::vector<View> views_;
};

}  // namespace
}  // namespace ant

ProblemEntry ant_problem() {
  return make_entry<ant::Ant>({.name = "ant",
                               .summary = "a program that follows a broken trail of food",
                               .input = "a trail file, or random:PELLETS",
                               .engine = "pareto",
                               .open = open_instance});
}

}  // namespace strider
