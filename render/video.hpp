#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "gp/picture/scene.hpp"

namespace strider {

enum class VideoFormat : std::uint8_t { gif, mp4 };

/// Encodes frame(0) ... frame(count - 1), which are all of one size, with ffmpeg. The file appears
/// only once it is whole; a signal to stop throws Interrupted.
void write_video(const std::filesystem::path& path, VideoFormat format, int frames_per_second,
                 int count, const std::function<Scene(int)>& frame);

}  // namespace strider
