#include "gp/core/archive.hpp"

#include <xxhash.h>

namespace strider {

void Archive::section(std::string_view name, std::uint32_t version) {
  std::string stored_name(name);
  std::uint32_t stored_version = version;
  (*this)(stored_name, stored_version);
  if (stored_name != name || stored_version != version)
    throw cereal::Exception("the state is from another release");
}

void BytesReader::require_room(std::uint64_t items) const {
  if (items > unread())
    throw cereal::Exception("a stored list is longer than the bytes that hold it");
}

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace strider
