#include "gp/core/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "gp/core/error.hpp"

namespace strider {

std::string Source::place(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::string_view line = before.substr(before.find_last_of('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return fmt::format("{}:{}:{}", name, std::ranges::count(before, '\n') + 1,
                     std::ranges::count_if(line, starts_character) + 1);
}

void Source::fail(std::size_t offset, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place(offset), cause));
}

void Source::fail(std::string_view part, std::string_view cause) const {
  fail(static_cast<std::size_t>(part.data() - text.data()), cause);
}

std::string read_bytes(const std::string& path, std::size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> block;
  // Read in blocks, because a pipe does not tell its size.
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > max_bytes) {
      throw InputError(
          fmt::format("{}: larger than the limit of {} MB", path, max_bytes / megabyte));
    }
  }
  if (!file.eof()) throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  return bytes;
}

Source read_source(const std::string& path, std::size_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  Source source{path, read_bytes(path, max_bytes)};
  if (source.text.starts_with(byte_order_mark)) source.text.erase(0, byte_order_mark.size());
  if (const std::size_t zero = source.text.find('\0'); zero != std::string::npos) {
    source.fail(zero, "a zero byte: this is not UTF-8 text; save the file as UTF-8");
  }
  return source;
}

}  // namespace strider
