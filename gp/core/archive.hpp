#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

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

  /// Begins a named part of a checkpoint, and returns the version in which it is stored, for
  /// migrations. Another name, or a version above `version`, is an InputError.
  std::uint32_t section(std::string_view name, std::uint32_t version);

 private:
  Writer* writer_ = nullptr;
  Reader* reader_ = nullptr;
};

std::string to_bytes(const auto&... values) {
  std::ostringstream stream;
  Writer writer(stream);
  writer(values...);
  return std::move(stream).str();
}

void from_bytes(std::string bytes, auto&... values) {
  std::istringstream stream(std::move(bytes));
  Reader reader(stream);
  reader(values...);
}

/// XXH3: the same on every platform and in every release.
std::uint64_t hash_bytes(std::string_view bytes);

}  // namespace strider
