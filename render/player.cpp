#include "render/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/painter.hpp"
#include "render/overlays.hpp"
#include "render/panel.hpp"

namespace strider {

Player::Player(Show& show, const View& view)
    : show_(show), lineup_(dynamic_cast<Lineup*>(&show)), view_(view) {
  const bool has_remark = lineup_ != nullptr && !lineup_->race().start.remarks.empty();
  announce(has_remark ? lineup_->race().start.remarks[0] : "Press H for help");
}

void Player::resize(int width, int height) {
  view_.width = width;
  view_.height = height;
}

void Player::press(Control control) {
  constexpr double zoom_step = 1.25;
  switch (control) {
    case Control::pause:
      paused_ = !paused_;
      return;
    case Control::step_forward:
      return step(1);
    case Control::step_back:
      return step(-1);
    case Control::skip_forward:
      return skip(1);
    case Control::skip_back:
      return skip(-1);
    case Control::faster:
    case Control::slower:
      speed_ = std::clamp(speed_ * (control == Control::faster ? 2 : 0.5), 1.0 / 16, 64.0);
      return;
    case Control::zoom_in:
    case Control::zoom_out:
      view_.zoom =
          std::clamp(view_.zoom * (control == Control::zoom_in ? zoom_step : 1 / zoom_step),
                     std::pow(zoom_step, -10), std::pow(zoom_step, 4));
      return;
    case Control::restart:
      return begin_again();
    case Control::next_start:
    case Control::previous_start:
    case Control::champions:
    case Control::next_runner:
      return steer_lineup(control);
    case Control::formulas:
      view_.shows_formulas = !view_.shows_formulas;
      return;
    case Control::screenshot:
      return save_screenshot();
    case Control::help:
      shows_help_ = !shows_help_;
      return;
  }
}

void Player::steer_lineup(Control control) {
  if (lineup_ == nullptr) return;
  const Race& race = lineup_->race();
  if (control == Control::next_runner) {
    if (++view_.focus >= race.runners.size() || race.generation) view_.focus = 0;
    return;
  }
  if (control == Control::champions) {
    if (!lineup_->toggle_champions()) return announce("Only a run's folder has champions to race");
    view_.focus = race.generation ? 0 : std::max<std::size_t>(race.runners.size(), 1) - 1;
  } else {
    lineup_->move_start(control == Control::next_start ? 1 : -1);
  }
  begin_again();
}

bool Player::is_on_timeline(Point point) const {
  const Clip panel = panel_area(view_);
  return point.y >= panel.corner.y - panel.height / 4;
}

void Player::scrub(double x) { pause_at(show_.seconds() * x / view_.width); }

void Player::pause_at(double time) {
  paused_ = true;
  view_.time = time;
  skip(0);
}

void Player::step(int frames) {
  const bool has_runner = lineup_ != nullptr && !lineup_->race().runners.empty();
  if (show_.seconds() == 0) return;
  const int rate =
      (has_runner ? lineup_->race().runners[view_.focus].physics : Physics()).control_rate;
  pause_at((std::round(view_.time * rate) + frames) / rate);
}

void Player::skip(double seconds) {
  view_.time = std::clamp(view_.time + seconds, 0.0, show_.seconds());
  since_end_ = 0;
}

void Player::begin_again() { skip(-view_.time); }

bool Player::advance(double seconds) {
  constexpr double look_interval = 0.2;  // s
  constexpr double last_look = 2.5;      // s for which the outcome stays before the race repeats
  const bool had_notice = notice_left_ > 0;
  notice_left_ -= seconds;
  since_look_ += seconds;
  if (since_look_ >= look_interval) look_at_files();
  if (paused_ || show_.seconds() == 0) return had_notice || since_look_ == 0;
  since_end_ += seconds;
  if (view_.time < show_.seconds()) skip(speed_ * seconds);
  if (since_end_ >= last_look) begin_again();
  return true;
}

void Player::look_at_files() {
  since_look_ = 0;
  if (lineup_ == nullptr || !lineup_->refresh() || !lineup_->trouble().empty()) return;
  if (view_.focus >= lineup_->race().runners.size()) view_.focus = 0;
  announce(lineup_->is_following() ? "A new champion" : "Read again");
  // Champions can come every second, and a pause is there to compare one moment: both play on.
  if (lineup_->is_following() || paused_) return skip(0);
  begin_again();
}

void Player::save_screenshot() {
  std::string name;
  for (int number = 1; name.empty() || std::filesystem::exists(name); ++number) {
    name = fmt::format("strider-{:03}.png", number);
  }
  try {
    write_file(name, to_png(show_.frame(view_)));
    announce("Saved " + name);
  } catch (const std::system_error& error) {
    announce(error.what());
  }
}

void Player::announce(std::string text) {
  constexpr double letters_read_a_second = 12;
  notice_left_ = 1.5 + static_cast<double>(text.size()) / letters_read_a_second;
  notice_ = std::move(text);
}

std::string Player::state() const {
  if (paused_) return fmt::format("paused at {:.2f} s", view_.time);
  return speed_ == 1 ? "" : fmt::format("speed x{}", speed_);
}

Scene Player::scene() const {
  Scene scene = show_.frame(view_);
  std::vector<std::string> notices;
  if (lineup_ != nullptr && lineup_->race().runners.empty()) notices.push_back(show_.title());
  if (!state().empty()) notices.push_back(state());
  if (notice_left_ > 0) notices.push_back(notice_);
  draw_notices(scene, notices);
  if (lineup_ != nullptr && !lineup_->trouble().empty()) draw_trouble(scene, lineup_->trouble());
  if (shows_help_) draw_help(scene);
  return scene;
}

std::string Player::title() const {
  std::vector<std::string> parts{"strider", show_.title()};
  if (!state().empty()) parts.push_back(state());
  return join(parts, " - ");
}

}  // namespace strider
