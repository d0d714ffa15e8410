#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <map>
#include <stop_token>

#include "gp/app/hosted_run.hpp"

namespace strider::python {

namespace py = pybind11;

using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// A call's keyword arguments, as the texts that --set would give.
struct Keywords {
  std::string call;
  std::map<std::string, std::string> texts;

  [[nodiscard]] Options options() const;
};

py::object to_python(const Datum& datum);
py::dict to_python(const Facts& facts);

/// A search's end as Python gets it.
struct Ending {
  Ending(const HostedRun::Report& report, py::object error);

  py::dict facts;
  py::object text;
  py::object failures;
  py::object error;  ///< the exception that stopped it, or None
};

/// The exception, with its traceback.
py::object value_of(const py::error_already_set& error);

/// Does the work in a thread of its own and without the GIL. If a signal's handler raises an
/// exception meanwhile, as Ctrl-C does, it asks the work to stop and returns that; else None.
py::object await_work(const std::function<void(const std::stop_token&)>& work);

/// The same for work that leaves no result when it is stopped. It raises the exception.
void await_whole(const std::function<void(const Interrupt&)>& work);

void bind_formulas(py::module_& module);
void bind_objectives(py::module_& module);
void bind_walkers(py::module_& module);

}  // namespace strider::python
