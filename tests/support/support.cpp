#include "tests/support/support.hpp"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "gp/core/error.hpp"
#include "gp/core/source.hpp"

namespace strider::test {
namespace {

nlohmann::json member(const Finished& finished, const std::string& key) {
  if (finished.status != 0) throw std::runtime_error("the command failed: " + finished.err);
  return nlohmann::json::parse(finished.out).at(nlohmann::json::json_pointer("/" + key));
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string source_path(const std::string& relative) { return STRIDER_SOURCE "/" + relative; }

std::string command_path() { return STRIDER_COMMAND; }

bool is_on_path(const std::string& program) {
  return run_program({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

std::string read(const std::filesystem::path& path) { return read_bytes(path, 1024 * megabyte); }

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "strider-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
  std::ofstream(path_ / name, std::ios::binary) << text;
  return path_ / name;
}

double Finished::number(const std::string& key) const { return member(*this, key); }
std::vector<double> Finished::numbers(const std::string& key) const { return member(*this, key); }
std::string Finished::text(const std::string& key) const { return member(*this, key); }
std::string Finished::json(const std::string& key) const { return member(*this, key).dump(); }

Running::Running(const Words& command) {
  const auto create = [&](const char* name) {
    return ::open((scratch_ / name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  };
  const Process::Streams streams{create("in"), create("out"), create("err")};
  process_ = std::make_unique<Process>(command, streams);
  for (const int descriptor : {streams.input, streams.output, streams.errors}) ::close(descriptor);
}

Finished Running::finish() {
  const int status = process_->wait();
  return {status, read(scratch_ / "out"), read(scratch_ / "err")};
}

Finished run_program(const Words& command) { return Running(command).finish(); }

Finished run_strider(const Words& arguments) {
  return run_program(Words{command_path()} + arguments);
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

std::string input_error(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace strider::test
