// What can be done with an answer of `regress`.

#include "gp/app/commands/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/problems/regress/model.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {
namespace {

using regress::Model;

const Argument formula_argument{"FORMULA",
                                "the folder of a run of regress, a formula's file, or the formula",
                                Argument::Takes::one, true};

Model load_model(const std::string& argument) {
  const std::string path = solution_path(argument);
  if (path == argument) {
    // A name that is no file, and has no operator, is more likely a mistyped file than a formula.
    std::error_code unreadable;
    const bool is_text = !std::filesystem::exists(path, unreadable) &&
                         argument.find_first_of("+*^( ") != std::string::npos;
    return Model::of(is_text ? Source{"the formula", argument} : read_source(path, megabyte));
  }
  const Recipe recipe = find_checkpoint(argument).checkpoint.recipe;
  if (recipe.problem != "regress")
    throw InputError(argument + " is a run of " + recipe.problem + ", and has no formula");
  Options options;
  for (const auto& [key, value] : recipe.settings) options.suggest(key, to_text(value));
  return Model::of(read_source(path, megabyte),
                   regress::Dataset::read(recipe.input, regress::DataSettings::read(options)));
}

int predict(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {});
  const TableSettings settings = TableSettings::read(options);
  options.refuse_unknown();
  const std::string table = arguments.one("TABLE");
  const std::string out = arguments.one("--out");
  if (arguments.has("--out"))
    require_output("--out", out, {table, solution_path(arguments.one("FORMULA"))});
  const Model model = load_model(arguments.one("FORMULA"));
  std::string notice;
  const std::string text =
      model.predictions(TableFile(read_source(table, 256 * megabyte), settings), notice);
  arguments.has("--out") ? write_file(out, text) : print_result(text);
  print_notice(notice);
  return 0;
}

int export_formula(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {"as"});
  const auto dialect =
      options.choice("as", regress::Dialect::python, {"python", "sympy", "latex", "c"}, "");
  print_result(exported(load_model(arguments.one("FORMULA")), dialect));
  return 0;
}

}  // namespace

Command predict_command() {
  return {"predict",
          "Apply a formula to the rows of a table",
          {formula_argument,
           {"TABLE", "its columns are matched by name", Argument::Takes::one, true},
           {"--out", "write the table with its predictions to this file"},
           set_argument},
          predict};
}

Command export_command() {
  return {"export",
          "Write a formula in another language",
          {formula_argument, {"--as", "python (the default), sympy, latex or c"}},
          export_formula};
}

}  // namespace strider
