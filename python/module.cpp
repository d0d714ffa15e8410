// The module strider._core, and the searches on the bundled problems.

#include "gp/core/error.hpp"
#include "gp/core/version.hpp"
#include "gp/problems/problems.hpp"
#include "python/bindings.hpp"
#include "sim/walker_problem.hpp"

namespace strider::python {
namespace {

Registry bundled() {
  Registry registry;
  registry.problems = classic_problems();
  registry.problems.push_back(walker_problem());
  return registry;
}

Ending await_run(const std::function<HostedRun()>& make) {
  HostedRun::Report report;
  py::object error = await_work([&](const std::stop_token& stop) { report = make().finish(stop); });
  return {report, std::move(error)};
}

Ending solve(const std::string& problem, const std::string& input, bool is_text,
             const std::vector<std::string>& from, const Keywords& keywords,
             const std::filesystem::path& folder, bool is_parent) {
  Request request{problem, is_text ? "" : input, from, keywords.options()};
  if (is_text) request.text = Source{"the input", input};
  return await_run([&] { return HostedRun(bundled(), std::move(request), folder, is_parent); });
}

Ending resume(const std::filesystem::path& folder, const Keywords& keywords) {
  return await_run([&] { return HostedRun(bundled(), folder, keywords.options()); });
}

void translate_system_errors(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const std::system_error& error) {
    py::set_error(PyExc_OSError, py::make_tuple(error.code().value(), error.what()));
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  module.attr("version") = version();
  py::register_local_exception<InputError>(module, "InputError", PyExc_ValueError);
  py::register_local_exception_translator(translate_system_errors);
  py::class_<Keywords>(module, "Keywords")
      .def(py::init<std::string, std::map<std::string, std::string>>());
  py::class_<Ending>(module, "Ending")
      .def_readonly("facts", &Ending::facts)
      .def_readonly("text", &Ending::text)
      .def_readonly("failures", &Ending::failures)
      .def_readonly("error", &Ending::error);
  module.def("solve", solve).def("resume", resume);
  bind_formulas(module);
  bind_objectives(module);
  bind_walkers(module);
}

}  // namespace strider::python
