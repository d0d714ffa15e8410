// Takes the place of window.cpp in a build without SFML.

#include "gp/core/error.hpp"
#include "render/window.hpp"

namespace strider {

std::optional<std::string> window_obstacle() {
  return "this strider was built without a window (STRIDER_WINDOW=OFF)";
}

void show_window(Player& /*player*/) { throw InputError(*window_obstacle()); }
void show_window(Editor& /*editor*/) { throw InputError(*window_obstacle()); }

}  // namespace strider
