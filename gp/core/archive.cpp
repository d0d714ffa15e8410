#include "gp/core/archive.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {

std::uint32_t Archive::section(std::string_view name, std::uint32_t version) {
  std::string stored_name(name);
  std::uint32_t stored_version = version;
  (*this)(stored_name, stored_version);
  if (stored_name != name) {
    throw InputError(
        fmt::format("the checkpoint holds {} in place of \"{}\"", in_quotes(stored_name), name));
  }
  if (stored_version > version) {
    throw InputError(fmt::format("the checkpoint's part \"{}\" is from a newer strider", name));
  }
  return stored_version;
}

void BytesReader::require_room(std::uint64_t items) const {
  if (std::cmp_greater(items, std::max<std::streamsize>(rdbuf()->in_avail(), 0)))
    throw cereal::Exception("a stored list is longer than the bytes that hold it");
}

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace strider
