#include "gp/core/source.hpp"

#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "gp/core/error.hpp"

namespace strider {
namespace {

void require_within(std::uintmax_t bytes, const std::string& path, std::size_t max_bytes) {
  if (bytes > max_bytes)
    throw InputError(fmt::format("{}: larger than the limit of {} MB", path, max_bytes / megabyte));
}

/// Reads in blocks, because neither a pipe nor a compressed file tells its size.
std::string read_all(std::istream& stream, const std::string& path, std::size_t max_bytes,
                     std::size_t expected_bytes = 0) {
  std::string bytes;
  bytes.reserve(expected_bytes);
  std::array<char, 1 << 16> block;
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    require_within(bytes.size() + stream.gcount(), path, max_bytes);
    bytes.append(block.data(), stream.gcount());
  }
  return bytes;
}

/// The format is told from the first bytes, so the file's name does not matter.
std::string unpacked(std::string bytes, const std::string& path, std::size_t max_bytes) {
  namespace io = boost::iostreams;
  const bool gzip = bytes.starts_with("\x1F\x8B");
  if (!gzip && !bytes.starts_with("\3757zXZ")) return bytes;
  io::filtering_istream stream;
  if (gzip) {
    stream.push(io::gzip_decompressor());
  } else {
    stream.push(io::lzma_decompressor());
  }
  stream.push(io::array_source(bytes.data(), bytes.size()));
  std::string text = read_all(stream, path, max_bytes);
  if (stream.bad()) {
    throw InputError(
        fmt::format("{}: the {} data is damaged or cut short", path, gzip ? "gzip" : "xz"));
  }
  return text;
}

}  // namespace

std::string Source::place(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  // Lines end in LF, CRLF or CR, and a file keeps to one of them.
  const auto line_ends =
      std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  return fmt::format("{}:{}:{}", name, line_ends + 1,
                     std::ranges::count_if(line, starts_character) + 1);
}

void Source::fail(std::size_t offset, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place(offset), cause));
}

void Source::fail(std::string_view part, std::string_view cause) const {
  fail(static_cast<std::size_t>(part.data() - text.data()), cause);
}

std::string read_bytes(const std::string& path, std::size_t max_bytes) {
  std::error_code unknown;
  const std::uintmax_t size =
      std::filesystem::is_regular_file(path, unknown) ? std::filesystem::file_size(path) : 0;
  require_within(size, path, max_bytes);
  std::ifstream file(path, std::ios::binary);
  std::string bytes = read_all(file, path, max_bytes, size);
  if (!file.eof()) throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  return bytes;
}

Source read_source(const std::string& path, std::size_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  Source source{path, unpacked(read_bytes(path, max_bytes), path, max_bytes)};
  if (source.text.starts_with(byte_order_mark)) source.text.erase(0, byte_order_mark.size());
  if (const std::size_t zero = source.text.find('\0'); zero != std::string::npos) {
    source.fail(zero, "a zero byte: this is not UTF-8 text; save the file as UTF-8");
  }
  return source;
}

}  // namespace strider
