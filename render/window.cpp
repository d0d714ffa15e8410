// The only file that includes SFML. Frames come from the same painter as the exported files.

#include "render/window.hpp"

#include <SFML/Graphics.hpp>

#include <map>

#include "gp/picture/painter.hpp"

// Last, because it defines macros such as None and Status.
#include <X11/Xlib.h>

namespace strider {
namespace {

/// By the letter typed, so that they work on any keyboard layout.
const std::map<sf::Uint32, Control> letter_controls{
    {' ', Control::pause},     {'.', Control::step_forward}, {',', Control::step_back},
    {'+', Control::zoom_in},   {'=', Control::zoom_in},      {'-', Control::zoom_out},
    {'r', Control::restart},   {'n', Control::next_start},   {'p', Control::previous_start},
    {'c', Control::champions}, {'\t', Control::next_runner}, {'s', Control::screenshot},
    {'h', Control::help},      {'?', Control::help}};

/// Without and with Shift.
const std::map<sf::Keyboard::Key, std::array<Control, 2>> key_controls{
    {sf::Keyboard::Right, {Control::step_forward, Control::skip_forward}},
    {sf::Keyboard::Left, {Control::step_back, Control::skip_back}},
    {sf::Keyboard::Up, {Control::faster, Control::faster}},
    {sf::Keyboard::Down, {Control::slower, Control::slower}},
    {sf::Keyboard::F1, {Control::help, Control::help}}};

class ReplayWindow {
 public:
  explicit ReplayWindow(Player& player)
      : player_(player),
        window_(sf::VideoMode(player.view().width, player.view().height), "strider") {
    // SFML 2.5 would put it partly below the screen.
    const int spare =
        static_cast<int>(sf::VideoMode::getDesktopMode().height) - player.view().height;
    window_.setPosition({window_.getPosition().x, std::max(spare / 2, 0)});
    // The clock sets the pace, not the monitor: vertical sync stays off.
    window_.setFramerateLimit(60);
  }

  void run() {
    constexpr float longest_frame = 0.5;  // s; after a stall, play on from where it was
    sf::Clock clock;
    for (bool changed = true; open_; changed = false) {
      for (sf::Event event{}; window_.pollEvent(event); changed = true) handle(event);
      changed |= player_.advance(std::min(clock.restart().asSeconds(), longest_frame));
      if (changed) paint();
      window_.draw(sf::Sprite(texture_), sf::BlendNone);
      window_.display();
      name_window();
    }
  }

 private:
  void handle(const sf::Event& event) {
    switch (event.type) {
      case sf::Event::Closed:
        open_ = false;
        return;
      case sf::Event::Resized:
        return player_.resize(std::max<int>(event.size.width, 1),
                              std::max<int>(event.size.height, 1));
      case sf::Event::TextEntered:
        return type(event.text.unicode);
      case sf::Event::KeyPressed:
        return press(event.key);
      case sf::Event::MouseWheelScrolled:
        return player_.press(event.mouseWheelScroll.delta > 0 ? Control::zoom_in
                                                              : Control::zoom_out);
      case sf::Event::MouseButtonPressed:
        scrubbing_ = player_.is_on_timeline({0, static_cast<double>(event.mouseButton.y)});
        return drag(event.mouseButton.x);
      case sf::Event::MouseMoved:
        return drag(event.mouseMove.x);
      case sf::Event::MouseButtonReleased:
        scrubbing_ = false;
        return;
      default:
        return;
    }
  }

  void type(sf::Uint32 letter) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    if (letter == 'q') open_ = false;
    if (letter_controls.contains(letter)) player_.press(letter_controls.at(letter));
  }

  void press(const sf::Event::KeyEvent& key) {
    if (key.code == sf::Keyboard::Escape) open_ = false;
    if (key_controls.contains(key.code))
      player_.press(key_controls.at(key.code)[key.shift ? 1 : 0]);
  }

  void drag(int x) {
    if (scrubbing_) player_.scrub(x);
  }

  void paint() {
    const Scene scene = player_.scene();
    const sf::Vector2u size(scene.width, scene.height);
    if (texture_.getSize() != size) {
      if (!texture_.create(size.x, size.y)) throw std::runtime_error("the window is too large");
      window_.setView(sf::View(sf::FloatRect({}, sf::Vector2f(size))));
    }
    texture_.update(to_pixels(scene).data());
  }

  void name_window() {
    const std::string title = player_.title();
    if (title != title_) window_.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    title_ = title;
  }

  Player& player_;
  sf::RenderWindow window_;
  sf::Texture texture_;
  std::string title_;
  bool open_ = true;
  bool scrubbing_ = false;
};

}  // namespace

std::optional<std::string> window_obstacle() {
  // Kept open, because an X server starts afresh when its last client leaves.
  static Display* const display = XOpenDisplay(nullptr);
  if (display == nullptr) return "there is no display to open a window on";
  int unused = 0;
  if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == 0) {
    return "the display has no OpenGL, which the window needs";
  }
  return std::nullopt;
}

void show_window(Player& player) { ReplayWindow(player).run(); }

}  // namespace strider
