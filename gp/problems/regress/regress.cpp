#include <fmt/format.h>

#include <set>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/painter.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/regress/judge.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/linking.hpp"
#include "gp/problems/regress/picture.hpp"
#include "gp/problems/regress/polish.hpp"
#include "gp/problems/regress/terms.hpp"
#include "gp/problems/regress/variation.hpp"
#include "gp/problems/tree_problem.hpp"
#include "gp/search/make_entry.hpp"
#include "gp/tree/changes.hpp"

namespace strider {
namespace regress {
namespace {

std::vector<PrimitiveId> read_functions(Options& options) {
  std::set<PrimitiveId> symbols{Symbol::add, Symbol::subtract};
  for (const PrimitiveId place :
       read_primitives(options, "functions", "mul,div,pow,square,sqrt,exp,log,sin,cos,tanh,asin",
                       function_names(), "what formulas may use besides sums; there is also abs"))
    symbols.insert(Symbol::add + place);
  return {symbols.begin(), symbols.end()};
}

/// Symbolic regression: a formula that predicts one column of a table from the others.
class Regress {
 public:
  /// In the search a list of terms, whose weights least squares supplies. One that is finished, or
  /// read from a file, is one tree that counts as it is written.
  struct Solution {
    Forest trees;
    bool as_written = false;

    void save(Writer& writer) const { writer(stored(trees), as_written); }
    void load(Reader& reader) {
      reader(trees, as_written);
      trees = restored(std::move(trees));
    }
  };

  struct Settings {
    DataSettings data;
    std::vector<PrimitiveId> functions;
    FitSettings fit;
    double tuning;
    double nesting;
    double linking;
    BreederSettings breeding;

    static Settings read(Options& options) {
      for (const auto& [key, value] : Preset{{"max_nodes", "80"},
                                             {"initial_levels", "2"},
                                             {"constant_mutation", "1"},
                                             {"point_mutation", "2"},
                                             {"hoist_mutation", "2"},
                                             {"scale_mutation", "0.5"},
                                             {"term_mutation", "0"}})
        options.suggest(key, value);
      return {
          DataSettings::read(options),
          read_functions(options),
          FitSettings::read(options),
          options.real("tuning", 0.1, {0, 1}, "chance that a large mutant's constants are tuned"),
          options.real("nesting", 0.4, {0, 1},
                       "chance that a close fit's mutant gains a monomial with fitted exponents"),
          options.real("linking", 0.05, {0, 1},
                       "chance that a mutant is a function of a sum, such as its root"),
          BreederSettings::read(options)};
    }

    /// An input called asin would hide that function.
    [[nodiscard]] TermSettings for_terms(std::span<const std::string> names) const {
      TermSettings terms{functions, static_cast<std::size_t>(breeding.max_nodes), tuning, nesting,
                         linking};
      if (std::ranges::contains(names, "asin")) std::erase(terms.functions, Symbol::asin);
      return terms;
    }
  };

  Regress(const Source& input, const Settings& settings)
      : data_(Dataset::read(input, settings.data)),
        names_(python_names(data_.names)),
        trees_(make_language(std::span(names_).first(names_.size() - 1), settings.functions), {0},
               settings.breeding),
        fitter_(data_.training, settings.fit),
        variation_(language(), trees_.breeder(), fitter_, settings.for_terms(names_)),
        linker_(language(), trees_.breeder(), fitter_, settings.for_terms(names_)),
        training_(data_.training),
        held_out_(data_.held_out),
        searched_rows_(std::min(data_.training.size(), settings.fit.search_rows)),
        doubts_(doubts_about_last_number(input)) {}

  [[nodiscard]] Measure measure() const {
    return {.name = "mean squared error", .doubts = doubts_};
  }
  [[nodiscard]] double lowest_cost() const { return fitter_.perfect_error(); }
  [[nodiscard]] double highest_cost() const { return fitter_.target_variance(); }

  void suggest(Options& options) const {
    // As in the Bayesian information criterion, a node must earn a share of the error that falls
    // with the number of rows.
    options.suggest("parsimony",
                    fmt::format("{:.3g}", std::min(3 / static_cast<double>(searched_rows_), 0.15)));
    // Measured rows are seldom independent, so it must earn more where a straight line does well.
    if (!options.is_given("parsimony"))
      options.suggest("rough_parsimony", fmt::format("{:.3f}", 0.02 * linear_r2()));
    options.suggest("front", "true");
    options.suggest("pareto.population", "150");
    options.suggest("crossover", "0.3");
    options.suggest("round", "256");
  }

  [[nodiscard]] Solution random(Rng& rng) const { return {variation_.random(rng)}; }

  Tuning mutate(Solution& formula, Rng& rng) const {
    Forest& terms = open(formula, rng);
    return linker_.mutate(terms, rng) ? Tuning::unwanted : variation_.mutate(terms, rng);
  }

  [[nodiscard]] Fitter::Fit fit(Solution& formula) const { return fitter_.fit(formula.trees); }

  void cross(Solution& child, const Solution& other, Rng& rng) const {
    if (!other.as_written) return variation_.cross(open(child, rng), other.trees, rng);
    Solution donor = other;
    const Forest& donated = open(donor, rng);
    variation_.cross(open(child, rng), donated, rng);
  }

  [[nodiscard]] double cost(const Solution& formula) const {
    return formula.as_written ? training_.error(formula.trees[0]) : fitter_.error(formula.trees);
  }

  [[nodiscard]] static std::size_t size(const Solution& formula) {
    return formula.as_written ? formula.trees[0].size() : weighted_size(formula.trees);
  }

  /// It goes through its text, so that every figure is that of the very formula that is printed.
  void finish(Solution& formula) const { formula = parse({"the formula", print(formula)}); }

  [[nodiscard]] std::string print(const Solution& formula) const {
    return to_python(written(formula), language()) + '\n';
  }
  [[nodiscard]] Datum datum(const Solution& formula) const {
    return to_python(written(formula), language());
  }
  [[nodiscard]] Solution parse(const Source& source) const {
    try {
      return {{parse_formula(source, language())}, true};
    } catch (const InputError& error) {
      if (!std::string_view(error.what()).contains("no variable " + in_quotes(names_.back())))
        throw;
      throw InputError(fmt::format(
          "{}; that column is the target here, and \"predict\" is for a table that has none",
          error.what()));
    }
  }

  [[nodiscard]] std::string change(const Solution& parent, const Solution& child) const {
    return describe_changes({written(parent)}, {written(child)}, {language()});
  }

  [[nodiscard]] Remarks remarks(const Solution& formula) const;
  [[nodiscard]] std::string picture(const Solution& formula) const;

 private:
  [[nodiscard]] const PrimitiveSet& language() const { return trees_.language(); }

  [[nodiscard]] Tree written(const Solution& formula) const {
    if (formula.as_written) return formula.trees[0];
    return (data_.has_classes() ? probability_of : polished)(formula.trees, fitter_, language());
  }

  /// Of a weighted sum of the inputs; 0 where they are too many for it to mean much.
  [[nodiscard]] double linear_r2() const {
    constexpr int most_inputs = 64;
    if (language().inputs > most_inputs) return 0;
    Forest inputs;
    for (int column = 0; column < language().inputs; ++column) inputs.push_back(input(column));
    return std::max(0.0, 1 - fitter_.unexplained(inputs));
  }

  /// Takes a written formula apart, and returns the terms.
  Forest& open(Solution& formula, Rng& rng) const {
    if (formula.as_written) formula = {variation_.take_apart(formula.trees[0], rng)};
    return formula.trees;
  }

  [[nodiscard]] std::string notes_on(const Tree& formula) const;
  [[nodiscard]] Plot curve_along(std::size_t column, const Tree& formula) const;

  Dataset data_;
  std::vector<std::string> names_;  ///< for Python
  TreeProblem trees_;
  Fitter fitter_;
  TermBreeder variation_;
  Linker linker_;
  Judge training_;
  Judge held_out_;  ///< only remarks() and picture() look at it
  std::size_t searched_rows_;
  std::vector<std::string> doubts_;
};

std::string Regress::notes_on(const Tree& formula) const {
  std::string notes =
      fmt::format("target: {}; {} training rows, {} held out\n", in_quotes(data_.names.back()),
                  training_.targets().size(), held_out_.targets().size());
  if (!held_out_.targets().empty() && !std::isfinite(held_out_.error(formula))) {
    const auto undefined = std::ranges::count_if(
        held_out_.predict(formula), [](double value) { return !std::isfinite(value); });
    if (undefined > 0) notes += fmt::format("undefined on {} of the held-out rows\n", undefined);
  }
  if (data_.has_classes()) {
    const std::vector<std::string>& classes = data_.features.back().levels;
    notes += fmt::format("the formula gives the probability of {}, against {}\n",
                         in_quotes(classes[1]), in_quotes(classes[0]));
  }
  for (const std::string& remark : data_.remarks) notes += remark + '\n';
  notes += "in Python, first: from math import sqrt, exp, log, sin, cos, tanh, asin\n";
  for (std::size_t column = 0; column + 1 < names_.size(); ++column) {
    if (names_[column] == data_.names[column] || !std::ranges::contains(formula, input(column)[0]))
      continue;
    notes += fmt::format("{} is the column {}\n", names_[column], in_quotes(data_.names[column]));
  }
  return notes;
}

Remarks Regress::remarks(const Solution& formula) const {
  const Tree tree = written(formula);
  Remarks remarks{{{"training_r2", "training R²", training_.r_squared(training_.error(tree))}},
                  notes_on(tree)};
  if (!held_out_.targets().empty()) {
    const double error = held_out_.error(tree);
    remarks.figures.push_back({"held_out_r2", "held-out R²", held_out_.r_squared(error)});
    remarks.figures.push_back({"held_out_error", "held-out error", error});
  }
  if (data_.has_classes()) {
    remarks.figures.push_back({"training_accuracy", "training accuracy", training_.accuracy(tree)});
    if (!held_out_.targets().empty())
      remarks.figures.push_back(
          {"held_out_accuracy", "held-out accuracy", held_out_.accuracy(tree)});
  }
  std::vector<Facts> inputs;
  for (std::size_t column = 0; column + 1 < names_.size(); ++column)
    inputs.push_back({{"name", names_[column]}, {"column", data_.names[column]}});
  remarks.facts = {{"target_column", data_.names.back()},
                   {"inputs", inputs},
                   {"held_out_rows", data_.held_out_rows},
                   {"incomplete_rows", data_.incomplete_rows},
                   {"table_remarks", data_.remarks}};
  if (data_.has_classes()) remarks.facts.push_back({"classes", data_.features.back().levels});
  return remarks;
}

/// The rows against one input, and the formula, which must use no other.
Plot Regress::curve_along(std::size_t column, const Tree& formula) const {
  constexpr int points = 400;
  Plot plot{data_.names[column],
            data_.names.back(),
            {{"", colors::blue, data_.training.column(column), training_.targets()},
             {"", colors::orange, data_.held_out.column(column), held_out_.targets()}}};
  std::vector<double> all = plot.clouds[0].x;
  all.insert(all.end(), plot.clouds[1].x.begin(), plot.clouds[1].x.end());
  const auto [low, high] = std::ranges::minmax(all);
  Observations grid{data_.training.width};
  for (int i = 0; i <= points; ++i)
    grid.cells.insert(grid.cells.end(), grid.width, low + (high - low) * i / points);
  for (std::size_t i = 0; const double y : Judge(grid).predict(formula))
    plot.curve.push_back({grid.row(i++)[0], y});
  return plot;
}

std::string Regress::picture(const Solution& formula) const {
  const Tree tree = written(formula);
  const auto cloud = [&](const char* name, Color color, const Judge& rows) {
    return Cloud{fmt::format("{}, R² {:.4f}", name, rows.r_squared(rows.error(tree))), color,
                 rows.targets(), rows.predict(tree)};
  };
  std::vector<Plot> plots{
      {data_.names.back(), "the formula", {cloud("training", colors::blue, training_)}}};
  if (!held_out_.targets().empty())
    plots[0].clouds.push_back(cloud("held out", colors::orange, held_out_));
  std::set<PrimitiveId> inputs;
  for (const Node& node : tree) {
    if (node.primitive >= Symbol::first_input) inputs.insert(node.primitive);
  }
  if (inputs.size() == 1) plots.push_back(curve_along(*inputs.begin() - Symbol::first_input, tree));
  return to_svg(draw_plots(plots));
}

}  // namespace
}  // namespace regress

ProblemEntry regress_problem() {
  return make_entry<regress::Regress>({.name = "regress",
                                       .summary = "a formula that predicts a column of a table",
                                       .input = "a CSV file, or random:ROWS",
                                       .engine = "pareto",
                                       .largest_solution_file = megabyte,
                                       .open = open_instance});
}

}  // namespace strider
