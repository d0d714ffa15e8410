// Answers of `regress`, and tables for it.

#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "gp/problems/regress/judge.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/model.hpp"
#include "python/bindings.hpp"

namespace strider::python {
namespace {

using regress::Model;

Numbers predict(const Model& model, const Numbers& rows) {
  const std::size_t inputs = model.names.size();
  if (rows.ndim() != 2 || std::cmp_not_equal(rows.shape(1), inputs))
    throw InputError(fmt::format("the formula needs a table with {} columns", inputs));
  const std::size_t count = rows.shape(0);
  std::vector<double> values;
  if (count > 0) {
    const double* cells = rows.data();
    const py::gil_scoped_release others_run;
    regress::Observations table{inputs + 1, std::vector<double>(count * (inputs + 1))};
    for (std::size_t row = 0; row < count; ++row)
      std::copy_n(cells + row * inputs, inputs, &table.cells[row * table.width]);
    values = regress::Judge(table).predict(model.formula);
  }
  return Numbers(std::ssize(values), values.data());
}

/// Numbers as they read back exactly.
std::string rows_text(const Numbers& rows, const std::string& separator) {
  const auto cells = rows.unchecked<2>();
  std::string text;
  for (py::ssize_t row = 0; row < cells.shape(0); ++row) {
    for (py::ssize_t column = 0; column < cells.shape(1); ++column)
      fmt::format_to(std::back_inserter(text), "{}{}", column > 0 ? separator : "",
                     cells(row, column));
    text += '\n';
  }
  return text;
}

}  // namespace

void bind_formulas(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def(py::init([](const std::string& text, std::optional<std::vector<std::string>> names) {
        const Source formula{"the formula", text};
        return names ? Model::of(formula, std::move(*names)) : Model::of(formula);
      }))
      .def_readonly("names", &Model::names)
      .def("predict", predict)
      .def("export", [](const Model& model, const Keywords& keywords) {
        return exported(model, keywords.options().choice("language", regress::Dialect::python,
                                                         {"python", "sympy", "latex", "c"}, ""));
      });
  module.def("python_names",
             [](const std::vector<std::string>& names) { return regress::python_names(names); });
  module.def("rows_text", rows_text);
}

}  // namespace strider::python
