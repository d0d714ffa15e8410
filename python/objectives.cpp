// A Python function as the objective, and ask and tell.

#include <fmt/format.h>

#include <ranges>

#include "gp/app/ask_tell.hpp"
#include "gp/core/error.hpp"
#include "python/bindings.hpp"

namespace strider::python {
namespace {

/// A space, with the form in which Python sees its solutions and gives their costs.
class PythonSpace {
 public:
  /// A choice's variable holds places in its list of `choices`, which may be any objects.
  PythonSpace(std::vector<Variable> variables, std::vector<py::tuple> choices, bool is_vector,
              std::size_t objectives)
      : variables(std::move(variables)),
        objectives(objectives),
        space_(this->variables),
        choices_(std::move(choices)),
        is_vector_(is_vector) {}

  [[nodiscard]] py::object point(const Space::Solution& x) const {
    if (!is_vector_) return point(to_python(space_.datum(x)));
    Numbers array(std::ssize(x));
    std::ranges::copy(x, array.mutable_data());
    return array;
  }

  /// From a solution as the facts of a result give it.
  [[nodiscard]] py::object point(const py::dict& values) const {
    if (is_vector_) return Numbers(py::list(values.attr("values")()));
    for (std::size_t i = 0; i < variables.size(); ++i) {
      const py::str name(variables[i].name);
      if (!choices_[i].empty()) values[name] = choices_[i][values[name].cast<std::size_t>()];
    }
    return values;
  }

  /// An array with a row for each, or a list of dictionaries.
  [[nodiscard]] py::object points(std::span<const Space::Solution> all) const {
    if (!is_vector_) {
      py::list list;
      for (const Space::Solution& x : all) list.append(point(x));
      return list;
    }
    Numbers rows({all.size(), variables.size()});
    for (double* cell = rows.mutable_data(); const Space::Solution& x : all)
      cell = std::ranges::copy(x, cell).out;
    return rows;
  }

  [[nodiscard]] Outcome outcome(py::handle answer) const {
    if (objectives == 1 && PyFloat_Check(answer.ptr())) return {PyFloat_AS_DOUBLE(answer.ptr())};
    if (!py::isinstance<py::dict>(answer)) return costs(answer);
    const py::dict parts = answer.attr("copy")();
    const py::object pop = parts.attr("pop");
    Outcome outcome = costs(pop(parts.contains("costs") ? "costs" : "cost", py::none()));
    outcome.violation = py::float_(pop("violation", 0));
    if (parts.empty()) return outcome;
    throw InputError("an answer has the keys cost or costs, and violation, and not " +
                     std::string(py::repr(py::list(parts))));
  }

  [[nodiscard]] std::vector<Outcome> outcomes(const py::iterable& answers) const {
    std::vector<Outcome> all;
    for (const py::handle answer : answers) all.push_back(outcome(answer));
    return all;
  }

  const std::vector<Variable> variables;
  const std::size_t objectives;

 private:
  [[nodiscard]] Outcome costs(py::handle answer) const {
    const py::array given = py::array::ensure(answer);
    if (!given || !std::string_view("biuf").contains(given.dtype().kind()))
      throw py::type_error("a cost must be a number, and not " + std::string(py::repr(answer)));
    const Numbers numbers(given);
    if (std::cmp_not_equal(numbers.size(), objectives)) {
      throw InputError(
          fmt::format("an answer has {} costs, where objectives={}", numbers.size(), objectives));
    }
    return {.cost = numbers.data()[0],
            .objectives = {numbers.data() + 1, numbers.data() + objectives}};
  }

  Space space_;
  std::vector<py::tuple> choices_;
  bool is_vector_;
};

Request request_of(const Keywords& keywords, const std::vector<std::string>& starts) {
  Request request{.options = keywords.options()};
  for (const std::string& text : starts) request.starts.push_back({"start", text});
  return request;
}

void call_for_each(const py::function& function, const PythonSpace& space,
                   std::span<Evaluation> batch) {
  for (Evaluation& one : batch) {
    one.trial.interrupt->check();
    one.outcome = space.outcome(function(space.point(one.solution->as<Space::Solution>())));
  }
}

void call_for_all(const py::function& function, const PythonSpace& space,
                  std::span<Evaluation> batch) {
  std::vector<Space::Solution> solutions;
  solutions.reserve(batch.size());
  for (const Evaluation& one : batch) solutions.push_back(one.solution->as<Space::Solution>());
  std::vector<Outcome> outcomes = space.outcomes(function(space.points(solutions)));
  if (outcomes.size() != batch.size()) {
    throw InputError(
        fmt::format("the function gave {} answers, for {} points", outcomes.size(), batch.size()));
  }
  for (std::size_t i = 0; i < batch.size(); ++i) batch[i].outcome = std::move(outcomes[i]);
}

auto without_gil(auto work) {
  const py::gil_scoped_release others_run;
  return work();
}

/// The function runs in the caller's thread, which holds the GIL only meanwhile. Whatever it
/// raises stops the search as a signal would, so that the best solution is still given.
Ending minimize(const py::function& function, const PythonSpace& space, bool is_vectorized,
                const Keywords& keywords, const std::vector<std::string>& starts) {
  std::stop_source stop;
  py::object error = py::none();
  const auto evaluate = [&](std::span<Evaluation> batch) {
    const py::gil_scoped_acquire python_runs;
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      return (is_vectorized ? call_for_all : call_for_each)(function, space, batch);
    } catch (const Interrupted&) {
      throw;
    } catch (...) {
      // Through a Python function, which turns any C++ exception into its Python one.
      try {
        py::cpp_function([thrown = std::current_exception()] { std::rethrow_exception(thrown); })();
      } catch (const py::error_already_set& raised) {
        error = value_of(raised);
      }
    }
    stop.request_stop();
    throw Interrupted();
  };
  HostedRun run({space.variables, space.objectives, evaluate}, request_of(keywords, starts));
  const HostedRun::Report report = without_gil([&] { return run.finish(stop.get_token()); });
  return {report, error};
}

}  // namespace

void bind_objectives(py::module_& module) {
  const auto scale = [](bool is_logarithmic) {
    return is_logarithmic ? Variable::Scale::logarithmic : Variable::Scale::plain;
  };
  py::class_<Variable>(module, "Variable")
      .def_static("real", [scale](const std::string& name, double low, double high,
                                  bool log) { return Variable::real(name, low, high, scale(log)); })
      .def_static("integer",
                  [scale](const std::string& name, std::int64_t low, std::int64_t high, bool log) {
                    return Variable::integer(name, low, high, scale(log));
                  })
      .def_static("choice",
                  [](const std::string& name, std::int64_t count) {
                    return Variable::choice(name, {std::from_range, std::views::iota(0L, count)});
                  })
      .def_static("bits", &Variable::bits)
      .def_static("permutation", &Variable::permutation);
  py::class_<PythonSpace>(module, "Space")
      .def(py::init<std::vector<Variable>, std::vector<py::tuple>, bool, std::size_t>())
      .def("point", py::overload_cast<const py::dict&>(&PythonSpace::point, py::const_));
  module.def("minimize", minimize);
  py::class_<AskTell>(module, "AskTell")
      .def(py::init([](const PythonSpace& space, const Keywords& keywords,
                       const std::vector<std::string>& starts) {
        return std::make_unique<AskTell>(space.variables, space.objectives,
                                         request_of(keywords, starts));
      }))
      .def("ask",
           [](AskTell& search, const PythonSpace& space) {
             return space.points(without_gil([&] { return search.ask(); }));
           })
      .def("tell", [](AskTell& search, const PythonSpace& space,
                      const py::iterable& answers) { search.tell(space.outcomes(answers)); })
      .def("finish", [](AskTell& search) {
        return Ending(without_gil([&] { return search.finish(); }), py::none());
      });
}

}  // namespace strider::python
