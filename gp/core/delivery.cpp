#include "gp/core/delivery.hpp"

#include <stdexcept>

#include "gp/core/files.hpp"

namespace strider {

bool Delivery::attempt(const std::string& name, const std::function<void()>& write) {
  try {
    write();
  } catch (const std::runtime_error& error) {
    failures_[name] = error.what();
    return false;
  }
  failures_.erase(name);
  return true;
}

bool Delivery::write(const std::filesystem::path& path, std::string_view bytes) {
  return attempt(path, [&] { write_file(path, bytes); });
}

void Delivery::print(std::string_view text) {
  Delivery stream;
  stream.attempt("standard output", [&] { print_result(text); });
  include(stream);
}

void Delivery::include(const Delivery& others) {
  failures_.insert(others.failures_.begin(), others.failures_.end());
}

std::string Delivery::failures() const {
  std::string line;
  for (const auto& [name, message] : failures_) line += (line.empty() ? "" : "; ") + message;
  return line;
}

void Delivery::require_written() const {
  if (!failures_.empty()) throw std::runtime_error(failures());
}

}  // namespace strider
