#pragma once

#include <optional>
#include <string>

#include "gp/picture/scene.hpp"

namespace strider {

/// What a picture shows. It depends on nothing else, so any moment can be drawn at once.
struct View {
  int width = 960;
  int height = 400;
  double time = 0;  ///< s
  double zoom = 1;
  std::size_t focus = 0;  ///< the runner whose figures the panel shows
  bool shows_formulas = false;
};

/// A part of a show, in seconds. What is not set is chosen to suit the picture.
struct Excerpt {
  std::optional<double> begin;
  std::optional<double> length;
};

/// Something to watch: in the window, as a video, or summed up in one picture.
class Show {
 public:
  virtual ~Show() = default;

  [[nodiscard]] virtual std::string title() const = 0;
  [[nodiscard]] virtual double seconds() const = 0;

  /// Times past the end stand for the end.
  [[nodiscard]] virtual Scene frame(const View& view) const = 0;

  /// By default the frame at which the excerpt begins, or else the last one.
  [[nodiscard]] virtual Scene still(View view, const Excerpt& excerpt) const {
    view.time = excerpt.begin.value_or(seconds());
    return frame(view);
  }
};

}  // namespace strider
