#pragma once

#include "render/editor/draft.hpp"
#include "render/editor/inspector.hpp"
#include "render/figure.hpp"

namespace strider {

/// All that the body editor's window does, apart from reading events and showing pixels.
class Editor {
 public:
  enum class Ending : std::uint8_t { closed, evolve };

  /// The body is dropped, and checked, in the world of `physics`.
  Editor(Draft draft, Physics physics, int width, int height);

  void resize(int width, int height);
  void press(Point point);
  void move(Point point);
  void release(Point point);
  void remove_at(Point point);
  void zoom(int direction);

  /// A typed character. Enter is '\r', Escape '\x1B', and Backspace or Delete '\b'.
  void type(char letter);

  /// With changes that are not saved, only the second request in a row closes it.
  void close();

  /// Lets real time pass, and returns whether the picture has changed.
  bool advance(double seconds);

  [[nodiscard]] Scene scene() const;
  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::optional<Ending> ending() const { return ending_; }

 private:
  enum class Tool : std::uint8_t { move, node, stick, hinge };

  /// A button of the bar at the top. It does what its key does.
  struct Button {
    const char* label;
    char key;
  };
  static constexpr std::array<Button, 11> buttons{{{"Move", '1'},
                                                   {"Node", '2'},
                                                   {"Stick", '3'},
                                                   {"Hinge", '4'},
                                                   {"Delete", 'x'},
                                                   {"Mirror", 'm'},
                                                   {"Undo", 'z'},
                                                   {"Redo", 'y'},
                                                   {"Drop", 'd'},
                                                   {"Save", 's'},
                                                   {"Evolve", 'e'}}};

  // editor.cpp
  [[nodiscard]] const Body& body() const { return draft_.body(); }
  [[nodiscard]] std::optional<std::string> fault() const;
  void change(Body body, bool continues = false);
  void press_dial(Point point);
  void press_canvas(Point point);
  void join_by_hinge(std::optional<BodyPart> clicked);
  void set_dial(std::size_t row, double value);
  void type_number(char letter);
  void command(char key);
  void remove_selected();
  void mirror();
  void drop();
  bool save();

  // editor_view.cpp
  [[nodiscard]] Camera camera() const;
  [[nodiscard]] Vector2 drawn_at(Point point, double radius) const;
  [[nodiscard]] Point handle_of(BodyPart part) const;
  [[nodiscard]] std::optional<BodyPart> part_at(Point point) const;
  [[nodiscard]] Clip button_area(std::size_t index) const;
  /// Columns 0 to 2 hold the minus sign, the value and the plus sign.
  [[nodiscard]] Clip dial_area(std::size_t row, int column) const;
  void fit_view();
  void draw_body(Scene& scene) const;
  void draw_bars(Scene& scene) const;
  void draw_dials(Scene& scene) const;

  Draft draft_;
  Physics physics_;
  int width_;
  int height_;
  Vector2 focus_;
  double scale_ = 1;  ///< pixels to the metre
  Tool tool_ = Tool::move;
  std::optional<BodyPart> selected_;
  std::optional<Point> pointer_;  ///< while the button is held on the canvas
  bool has_dragged_ = false;
  std::optional<std::size_t> typing_;  ///< the dial whose number is being typed
  std::string typed_;
  std::vector<Frame> falling_;  ///< the drop that is being played
  double fall_time_ = 0;        ///< s
  std::string notice_;
  bool is_warned_ = false;  ///< of changes that closing would lose
  std::optional<Ending> ending_;
};

}  // namespace strider
