#include "render/overlays.hpp"

#include <array>

#include "gp/core/text.hpp"
#include "gp/picture/labels.hpp"
#include "gp/picture/painter.hpp"
#include "render/lettering.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 17> help{{
    {"Space", "pause, or play on"},
    {"← →", "one step; with Shift, one second"},
    {"Mouse", "drag along the panel to scrub"},
    {"↑ ↓", "faster, slower"},
    {"+ −", "zoom; so does the wheel"},
    {"R", "restart"},
    {"N  P", "next start, previous start"},
    {"C", "race the run's champions, and back"},
    {"Tab", "the next walker's figures in the panel"},
    {"F", "the programs, with their live values"},
    {"F11", "full screen, and back"},
    {"S", "save a screenshot"},
    {"H", "this help"},
    {"Esc  Q", "close"},
    {"", ""},
    {"Legs", "1 is blue and 2 is orange; a halo is contact"},
    {"Arrows", "a foot pushes out, or is pulled in"},
}};

double em_of(const Scene& scene) {
  return 14 * theme::magnification(scene.width, 0.7 * scene.height);
}

std::vector<std::string> wrapped(const std::string& message, double size, double width) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(message, " \n")) {
    const std::string longer = lines.empty() ? "" : lines.back() + ' ' + std::string(word);
    if (lines.empty() || width_of({{}, longer, size}) > width) {
      lines.emplace_back(word);
    } else {
      lines.back() = longer;
    }
  }
  return lines;
}

}  // namespace

void draw_notices(Scene& scene, const std::vector<std::string>& notices) {
  const double em = 0.9 * em_of(scene);
  Point at{scene.width / 2.0, 4.5 * em};
  for (const std::string& notice : notices) {
    draw_badge(scene, shortened({at, notice, em, colors::white, Align::center}, 0.9 * scene.width),
               theme::panel.faded(0.8));
    at.y += 2.2 * em;
  }
}

void draw_trouble(Scene& scene, const std::string& message) {
  const double em = em_of(scene);
  const std::vector<std::string> lines = wrapped(message, em, scene.width - 2 * em);
  const double height = em * (1.5 * static_cast<double>(lines.size()) + 1.2);
  scene.add(Box{{}, static_cast<double>(scene.width), height, colors::red});
  Point at{em, 1.35 * em};
  for (const std::string& line : lines) {
    scene.add(Text{at, line, em, colors::white});
    at.y += 1.5 * em;
  }
}

void draw_help(Scene& scene) {
  constexpr double rows = help.size() + 1.5;
  const double em = std::min(em_of(scene), scene.height / (1.5 * (rows + 1)));
  const double width = 32 * em;
  const double height = 1.5 * em * rows;
  const Point corner{(scene.width - width) / 2, (scene.height - height) / 2};
  scene.add(Box{corner, width, height, theme::panel.faded(0.96), 0.8 * em});
  double y = corner.y + 1.85 * em;
  for (const auto& [keys, meaning] : help) {
    scene.add(Text{{corner.x + 6.2 * em, y}, keys, em, theme::contact, Align::right, true});
    scene.add(Text{{corner.x + 7.6 * em, y}, meaning, em, colors::white});
    y += 1.5 * em;
  }
}

}  // namespace strider
