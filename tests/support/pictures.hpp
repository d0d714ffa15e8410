#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/support.hpp"

namespace strider::test {

/// The colours by which tests find things in pictures.
inline constexpr std::uint32_t first_leg = 0x2563EB;
inline constexpr std::uint32_t second_leg = 0xF97316;
inline constexpr std::uint32_t alarm = 0xDC2626;
inline constexpr std::uint32_t timeline = 0xFACC15;

/// One of tests/data/walkers/reference, such as "runner".
std::string reference_walker(const std::string& name);

struct Image {
  int width = 0;
  int height = 0;
  std::string rgb;

  /// The pixels of about one colour: how many, and their centre.
  struct Patch {
    int pixels = 0;
    double x = 0;
    double y = 0;
  };

  /// Looks only at the rows between two shares of the height.
  [[nodiscard]] Patch find(std::uint32_t color, double top = 0, double bottom = 1) const;

  bool operator==(const Image&) const = default;
};

/// The frames of a file, as ffmpeg decodes them. `options` go before its name.
std::vector<Image> decode(const std::string& file, const Words& options = {});

/// A page after its scripts have run in headless Chromium.
struct Browsed {
  std::string dom;
  std::string console;  ///< its messages and errors
  Image screenshot;
};

/// `flags` are further ones for Chromium.
Browsed browse(const std::string& file, const Words& flags = {});

}  // namespace strider::test
