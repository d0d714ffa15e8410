#include "python/bindings.hpp"

#include <future>

namespace strider::python {
namespace {

/// File names and cells need not be UTF-8.
py::object decoded(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "surrogateescape");
}

[[noreturn]] void raise_again(const py::object& error) {
  py::set_error(py::type::handle_of(error), error);
  throw py::error_already_set();
}

}  // namespace

Options Keywords::options() const {
  Options options;
  for (const auto& [key, text] : texts) options.give(key, text, call);
  return options;
}

py::dict to_python(const Facts& facts) {
  py::dict object;
  for (const Fact& fact : facts) object[py::str(fact.key)] = to_python(fact.value);
  return object;
}

py::object to_python(const Datum& datum) {
  return std::visit(
      []<class Value>(const Value& value) -> py::object {
        if constexpr (std::same_as<Value, std::string>) {
          return decoded(value);
        } else if constexpr (std::same_as<Value, Facts>) {
          return to_python(value);
        } else if constexpr (std::same_as<Value, std::vector<Facts>> ||
                             std::same_as<Value, std::vector<std::string>>) {
          py::list items;
          for (const auto& item : value) items.append(to_python(Datum(item)));
          return items;
        } else {
          return py::cast(value);
        }
      },
      datum);
}

Ending::Ending(const HostedRun::Report& report, py::object error)
    : facts(to_python(report.facts)),
      text(decoded(report.text)),
      failures(decoded(report.failures)),
      error(std::move(error)) {}

py::object value_of(const py::error_already_set& error) {
  return error.trace() ? error.value().attr("with_traceback")(error.trace()) : error.value();
}

py::object await_work(const std::function<void(const std::stop_token&)>& work) {
  std::stop_source stop;
  std::future<void> done = std::async(std::launch::async, work, stop.get_token());
  const auto is_done = [&] {
    const py::gil_scoped_release others_run;
    return done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  py::object error = py::none();
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    error = value_of(py::error_already_set());
    stop.request_stop();
  }
  try {
    done.get();
  } catch (...) {
    if (error.is_none()) throw;
    raise_again(error);
  }
  return error;
}

void await_whole(const std::function<void(const Interrupt&)>& work) {
  const py::object error = await_work(
      [&](const std::stop_token& stop) { work({[&] { return stop.stop_requested(); }}); });
  if (!error.is_none()) raise_again(error);
}

}  // namespace strider::python
