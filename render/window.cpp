// The only file that includes SFML. Frames come from the same painter as the exported files.

#include "render/window.hpp"

#include <SFML/Graphics.hpp>

#include <map>

#include "gp/picture/painter.hpp"
#include "render/editor/editor.hpp"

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
    {'h', Control::help},      {'?', Control::help},         {'f', Control::formulas}};

/// Without and with Shift.
const std::map<sf::Keyboard::Key, std::array<Control, 2>> key_controls{
    {sf::Keyboard::Right, {Control::step_forward, Control::skip_forward}},
    {sf::Keyboard::Left, {Control::step_back, Control::skip_back}},
    {sf::Keyboard::Up, {Control::faster, Control::faster}},
    {sf::Keyboard::Down, {Control::slower, Control::slower}},
    {sf::Keyboard::F1, {Control::help, Control::help}}};

/// A window that shows the scenes of a Player or an Editor.
class Screen {
 public:
  /// Without `repeats`, a key that is held down counts once.
  Screen(int width, int height, bool repeats) : usual_(width, height), repeats_(repeats) { open(); }

  /// `controls` handles every event but a change of size or to full screen, and says when to close.
  void run(auto& shown, auto controls) {
    constexpr float longest_frame = 0.5;  // s; after a stall, play on from where it was
    sf::Clock clock;
    for (bool changed = true; controls.is_open(); changed = false) {
      for (sf::Event event{}; window_.pollEvent(event); changed = true) {
        if (event.type == sf::Event::Resized)
          shown.resize(std::max<int>(event.size.width, 1), std::max<int>(event.size.height, 1));
        if (event.type == sf::Event::KeyReleased && event.key.code == sf::Keyboard::F11) {
          is_full_ = !is_full_;
          open();
          shown.resize(window_.getSize().x, window_.getSize().y);
        }
        controls.handle(event);
      }
      changed |= shown.advance(std::min(clock.restart().asSeconds(), longest_frame));
      if (changed) paint(shown.scene());
      window_.draw(sf::Sprite(texture_), sf::BlendNone);
      window_.display();
      name(shown.title());
    }
  }

 private:
  void open() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    window_.create(is_full_ ? desktop : usual_, "strider",
                   is_full_ ? sf::Style::Fullscreen : sf::Style::Default);
    title_.clear();
    // SFML 2.5 would put it partly below the screen.
    const int spare = static_cast<int>(desktop.height) - static_cast<int>(usual_.height);
    if (!is_full_) window_.setPosition({window_.getPosition().x, std::max(spare / 2, 0)});
    // The clock sets the pace, not the monitor: vertical sync stays off.
    window_.setFramerateLimit(60);
    window_.setKeyRepeatEnabled(repeats_);
  }

  void paint(const Scene& scene) {
    const sf::Vector2u size(scene.width, scene.height);
    if (texture_.getSize() != size) {
      if (!texture_.create(size.x, size.y)) throw std::runtime_error("the window is too large");
      window_.setView(sf::View(sf::FloatRect({}, sf::Vector2f(size))));
    }
    texture_.update(to_pixels(scene).data());
  }

  void name(const std::string& title) {
    if (title != title_) window_.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    title_ = title;
  }

  sf::VideoMode usual_;
  bool repeats_;
  bool is_full_ = false;
  sf::RenderWindow window_;
  sf::Texture texture_;
  std::string title_;
};

sf::Uint32 small_letter(sf::Uint32 letter) {
  return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

class ReplayControls {
 public:
  explicit ReplayControls(Player& player) : player_(player) {}

  [[nodiscard]] bool is_open() const { return open_; }

  void handle(const sf::Event& event) {
    switch (event.type) {
      case sf::Event::Closed:
        open_ = false;
        return;
      case sf::Event::TextEntered:
        return type(small_letter(event.text.unicode));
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

 private:
  void type(sf::Uint32 letter) {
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

  Player& player_;
  bool open_ = true;
  bool scrubbing_ = false;
};

struct EditorControls {
  Editor& editor;

  [[nodiscard]] bool is_open() const { return !editor.ending(); }

  void handle(const sf::Event& event) const {
    const auto place = [](const auto& mouse) { return Point{1.0 * mouse.x, 1.0 * mouse.y}; };
    switch (event.type) {
      case sf::Event::Closed:
        return editor.close();
      case sf::Event::TextEntered:
        return type(small_letter(event.text.unicode));
      case sf::Event::MouseWheelScrolled:
        return editor.zoom(event.mouseWheelScroll.delta > 0 ? 1 : -1);
      case sf::Event::MouseButtonPressed:
        return event.mouseButton.button == sf::Mouse::Right
                   ? editor.remove_at(place(event.mouseButton))
                   : editor.press(place(event.mouseButton));
      case sf::Event::MouseMoved:
        return editor.move(place(event.mouseMove));
      case sf::Event::MouseButtonReleased:
        return editor.release(place(event.mouseButton));
      default:
        return;
    }
  }

  /// Ctrl with S, Y or Z does what the letter does alone.
  void type(sf::Uint32 letter) const {
    constexpr sf::Uint32 control = 'a' - 1;
    constexpr sf::Uint32 forward_delete = 0x7F;
    if (std::u32string_view(U"syz").contains(letter + control)) letter += control;
    if (letter <= forward_delete)
      editor.type(letter == forward_delete ? '\b' : static_cast<char>(letter));
  }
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

void show_window(Player& player) {
  Screen(player.view().width, player.view().height, true).run(player, ReplayControls(player));
}

void show_window(Editor& editor) {
  const Scene first = editor.scene();
  Screen(first.width, first.height, false).run(editor, EditorControls{editor});
}

}  // namespace strider
