#pragma once

// Public benchmark instances are not in this repository. Tests that need them look in a folder
// beside it, and report a skip where that is missing.

#include "tests/support/support.hpp"

namespace strider::test {

/// A file or folder of the collection, such as "tsp/a280.tsp".
inline std::string shared_data(const std::string& relative) {
  return source_path("../shared/data/" + relative);
}

}  // namespace strider::test

#define SKIP_WITHOUT_SHARED_DATA()                              \
  if (!std::filesystem::exists(strider::test::shared_data(""))) \
  GTEST_SKIP() << "there is no folder ../shared/data"
