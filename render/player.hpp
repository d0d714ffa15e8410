#pragma once

#include "render/lineup.hpp"
#include "render/race_scene.hpp"

namespace strider {

enum class Control : std::uint8_t {
  pause,
  step_forward,
  step_back,
  skip_forward,
  skip_back,
  faster,
  slower,
  zoom_in,
  zoom_out,
  restart,
  next_start,
  previous_start,
  champions,
  next_runner,
  formulas,
  screenshot,
  help,
};

/// All that the window does, apart from reading keys and showing pixels.
class Player {
 public:
  /// The show must outlive the player.
  Player(Show& show, const View& view);

  void resize(int width, int height);
  void press(Control control);

  /// Whether a click here takes hold of the timeline.
  [[nodiscard]] bool is_on_timeline(Point point) const;
  /// Pauses at the moment that lies at `x` on the timeline.
  void scrub(double x);

  /// Lets real time pass, and returns whether the picture has changed.
  bool advance(double seconds);

  [[nodiscard]] Scene scene() const;
  /// The names, the start and the state of play.
  [[nodiscard]] std::string title() const;
  [[nodiscard]] const View& view() const { return view_; }

 private:
  [[nodiscard]] std::string state() const;
  void pause_at(double time);
  void step(int frames);
  void skip(double seconds);
  void begin_again();
  void steer_lineup(Control control);
  void look_at_files();
  void save_screenshot();
  void announce(std::string text);

  const Show& show_;
  Lineup* lineup_;  ///< the show, if it is one; only that has starts, champions and files
  View view_;
  double speed_ = 1;
  bool paused_ = false;
  bool shows_help_ = false;
  double since_look_ = 0;  ///< s since the files were looked at
  double since_end_ = 0;   ///< s for which the outcome has been in view
  std::string notice_;
  double notice_left_ = 0;  ///< s
};

}  // namespace strider
