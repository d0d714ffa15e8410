#pragma once

#include <string>

#include "render/player.hpp"

namespace strider {

/// Why no window can be opened, or nothing if one can. Ask first: SFML aborts without a display.
std::optional<std::string> window_obstacle();

/// Shows the player until the user closes the window.
void show_window(Player& player);

}  // namespace strider
