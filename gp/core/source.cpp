#include "gp/core/source.hpp"

#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <fmt/format.h>
#include <lzma.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>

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

using Unpacked = std::optional<std::string>;  ///< nothing if the data is damaged

template <class Filter>
Unpacked through(std::string_view bytes, const std::string& path, std::size_t max_bytes) {
  boost::iostreams::filtering_istream stream;
  stream.push(Filter());
  stream.push(boost::iostreams::array_source(bytes.data(), bytes.size()));
  std::string text = read_all(stream, path, max_bytes);
  return stream.bad() ? std::nullopt : Unpacked(std::move(text));
}

/// Boost's filter refuses a dictionary above 100 MB.
Unpacked from_xz(std::string_view bytes, const std::string& path, std::size_t max_bytes) {
  lzma_stream stream = LZMA_STREAM_INIT;
  const std::unique_ptr<lzma_stream, decltype(&lzma_end)> owner(&stream, lzma_end);
  lzma_ret status = lzma_stream_decoder(&stream, UINT64_MAX, LZMA_CONCATENATED);
  stream.next_in = reinterpret_cast<const std::uint8_t*>(bytes.data());
  stream.avail_in = bytes.size();
  std::string text;
  for (std::array<char, 1 << 16> block; status == LZMA_OK;) {
    stream.next_out = reinterpret_cast<std::uint8_t*>(block.data());
    stream.avail_out = block.size();
    status = lzma_code(&stream, LZMA_FINISH);
    require_within(stream.total_out, path, max_bytes);
    text.append(block.data(), block.size() - stream.avail_out);
  }
  if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
  return status == LZMA_STREAM_END ? Unpacked(std::move(text)) : std::nullopt;
}

/// Boost's filter has a small window too, and does not notice a file that is cut short.
Unpacked from_zstd(std::string_view bytes, const std::string& path, std::size_t max_bytes) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(),
                                                                    ZSTD_freeDCtx);
  ZSTD_DCtx_setParameter(stream.get(), ZSTD_d_windowLogMax, 31);
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  std::string text;
  for (std::array<char, 1 << 16> block;;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(stream.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) return std::nullopt;
    require_within(text.size() + output.pos, path, max_bytes);
    text.append(block.data(), output.pos);
    if (input.pos == input.size && wanted == 0) return text;
    if (input.pos == input.size && output.pos < output.size) return std::nullopt;
  }
}

/// The format is told from the first bytes, so the file's name does not matter.
std::string unpacked(std::string bytes, const std::string& path, std::size_t max_bytes) {
  const auto by = [&](const char* format, auto unpack) {
    if (Unpacked text = unpack(bytes, path, max_bytes)) return std::move(*text);
    throw InputError(fmt::format("{}: the {} data is damaged or cut short", path, format));
  };
  namespace io = boost::iostreams;
  if (bytes.starts_with("\x1F\x8B")) return by("gzip", through<io::gzip_decompressor>);
  if (bytes.starts_with("\3757zXZ")) return by("xz", from_xz);
  if (bytes.starts_with("\x28\xB5\x2F\xFD")) return by("zstd", from_zstd);
  if (bytes.starts_with("BZh") && bytes.find("1AY&SY") == 4)
    return by("bzip2", through<io::bzip2_decompressor>);
  return bytes;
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
