#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <concepts>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

namespace strider {

using Writer = cereal::PortableBinaryOutputArchive;
using Reader = cereal::PortableBinaryInputArchive;

/// Saves or loads, so that one virtual function lists an object's state for both directions.
class Archive {
 public:
  explicit Archive(Writer& writer) : writer_(&writer) {}
  explicit Archive(Reader& reader) : reader_(&reader) {}

  [[nodiscard]] bool loading() const { return reader_ != nullptr; }

  void operator()(auto&... values) {
    if (loading()) {
      (*reader_)(values...);
    } else {
      (*writer_)(values...);
    }
  }

  /// Begins a named part of a state. Raise the version whenever its fields change: a run whose
  /// state has another name or version goes on from its stored solutions.
  void section(std::string_view name, std::uint32_t version);

 private:
  Writer* writer_ = nullptr;
  Reader* reader_ = nullptr;
};

/// What `write` gives the Writer that it is called with.
std::string bytes_written_by(const std::invocable<Writer&> auto& write) {
  std::ostringstream stream;
  Writer writer(stream);
  write(writer);
  return std::move(stream).str();
}

std::string to_bytes(const auto&... values) {
  return bytes_written_by([&](Writer& writer) { writer(values...); });
}

/// Reads from memory, and so can refuse a list that claims more items than there are bytes left.
class BytesReader : protected std::istringstream, public Reader {
 public:
  explicit BytesReader(std::string bytes)
      : std::istringstream(std::move(bytes)), Reader(static_cast<std::istream&>(*this)) {}

  [[nodiscard]] std::size_t unread() const {
    return std::max<std::streamsize>(rdbuf()->in_avail(), 0);
  }

  /// Throws cereal::Exception, as reading past the end does.
  void require_room(std::uint64_t items) const;
};

void from_bytes(std::string bytes, auto&... values) { BytesReader(std::move(bytes))(values...); }

/// XXH3: the same on every platform and in every release.
std::uint64_t hash_bytes(std::string_view bytes);

}  // namespace strider

namespace cereal {

/// cereal calls this between reading a list's length and allocating for it.
template <class Size>
void epilogue(strider::Reader& reader, const SizeTag<Size>& length) {
  if (auto* bytes = dynamic_cast<strider::BytesReader*>(&reader)) bytes->require_room(length.size);
}

/// cereal's own would copy any byte into the bool, which is undefined above 1.
inline void load(strider::Reader& reader, bool& flag) {
  std::uint8_t byte = 0;
  reader(byte);
  flag = byte != 0;
}

}  // namespace cereal
