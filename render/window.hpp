#pragma once

#include <string>

#include "render/player.hpp"

namespace strider {

class Editor;

/// Why no window can be opened, or nothing if one can. Ask first: SFML aborts without a display.
std::optional<std::string> window_obstacle();

/// Shows the player until the user closes the window.
void show_window(Player& player);

/// Shows the editor until it has an ending.
void show_window(Editor& editor);

}  // namespace strider
