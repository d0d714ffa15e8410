#pragma once

#include <stdexcept>

namespace strider {

/// Bad usage or bad input. The message names the place and the cause; the command exits with 2.
/// Any other exception is a fault at run time, and exits with 1.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace strider
