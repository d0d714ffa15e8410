#include "gp/picture/painter.hpp"

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cairo-svg.h>
#include <cairo.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <numbers>
#include <stdexcept>

namespace strider {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

Surface own(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }

void check(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cannot paint: ") + cairo_status_to_string(status));
}

cairo_status_t append(void* text, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
  return CAIRO_STATUS_SUCCESS;
}

/// File names need not be UTF-8, and Cairo paints nothing more after a text that is not.
std::string letters_of(const Text& text) {
  return boost::locale::conv::utf_to_utf<char>(text.text);
}

class Painter {
 public:
  explicit Painter(const Surface& surface) : pen_(cairo_create(surface.get())) {
    cairo_set_line_cap(pen_, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen_, CAIRO_LINE_JOIN_ROUND);
    // Hinted widths would differ between SVG and pixels, and coloured fringes suit no file.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(pen_, options);
    cairo_font_options_destroy(options);
  }
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  ~Painter() { cairo_destroy(pen_); }

  void paint(const Scene& scene) {
    dip(scene.background);
    cairo_paint(pen_);
    for (const Shape& any : scene.shapes) {
      std::visit(
          [this](const auto& shape) {
            if constexpr (requires { shape.color; }) dip(shape.color);
            draw(shape);
          },
          any);
    }
    check(cairo_status(pen_));
  }

  /// Also selects the text's font.
  double measure(const Text& text) {
    cairo_select_font_face(pen_, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen_, text.size);
    cairo_text_extents_t extents;
    cairo_text_extents(pen_, letters_of(text).c_str(), &extents);
    return extents.x_advance;
  }

 private:
  void dip(Color color) {
    const auto level = [&](int shift) { return (color.rgb >> shift & 0xFF) / 255.0; };
    cairo_set_source_rgba(pen_, level(16), level(8), level(0), color.opacity);
  }

  void trace(const std::vector<Point>& points) {
    for (const Point& point : points) cairo_line_to(pen_, point.x, point.y);
  }

  void draw(const Line& line) {
    trace(line.points);
    cairo_set_line_width(pen_, line.width);
    cairo_stroke(pen_);
  }

  void draw(const Polygon& polygon) {
    trace(polygon.points);
    cairo_fill(pen_);
  }

  void draw(const Box& box) {
    constexpr double quarter = std::numbers::pi / 2;
    const double radius = std::min({box.rounding, box.width / 2, box.height / 2});
    if (radius <= 0) {
      cairo_rectangle(pen_, box.corner.x, box.corner.y, box.width, box.height);
    } else {
      const double left = box.corner.x + radius;
      const double top = box.corner.y + radius;
      const double right = box.corner.x + box.width - radius;
      const double bottom = box.corner.y + box.height - radius;
      cairo_arc(pen_, right, bottom, radius, 0, quarter);
      cairo_arc(pen_, left, bottom, radius, quarter, 2 * quarter);
      cairo_arc(pen_, left, top, radius, 2 * quarter, 3 * quarter);
      cairo_arc(pen_, right, top, radius, 3 * quarter, 4 * quarter);
    }
    cairo_fill(pen_);
  }

  void draw(const Circle& circle) {
    cairo_arc(pen_, circle.center.x, circle.center.y, circle.radius, 0, 2 * std::numbers::pi);
    cairo_fill(pen_);
  }

  void draw(const Text& text) {
    const Point start = text.start(measure(text));
    cairo_move_to(pen_, start.x, start.y);
    cairo_show_text(pen_, letters_of(text).c_str());
    cairo_new_path(pen_);
  }

  void draw(const Clip& clip) {
    cairo_reset_clip(pen_);
    cairo_rectangle(pen_, clip.corner.x, clip.corner.y, clip.width, clip.height);
    cairo_clip(pen_);
  }

  cairo_t* pen_;
};

}  // namespace

std::string to_svg(const Scene& scene) {
  std::string svg;
  const Surface surface =
      own(cairo_svg_surface_create_for_stream(append, &svg, scene.width, scene.height));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  Painter(surface).paint(scene);
  cairo_surface_finish(surface.get());
  return svg;
}

std::string to_png(const Scene& scene) {
  std::string png;
  const Surface surface =
      own(cairo_image_surface_create(CAIRO_FORMAT_RGB24, scene.width, scene.height));
  Painter(surface).paint(scene);
  check(cairo_surface_write_to_png_stream(surface.get(), append, &png));
  return png;
}

std::vector<std::uint8_t> to_pixels(const Scene& scene) {
  const std::size_t count = static_cast<std::size_t>(scene.width) * scene.height;
  std::vector<std::uint8_t> pixels(4 * count);
  Painter(own(cairo_image_surface_create_for_data(pixels.data(), CAIRO_FORMAT_RGB24, scene.width,
                                                  scene.height, 4 * scene.width)))
      .paint(scene);
  // Cairo keeps a pixel as the number 0x00RRGGBB, in the machine's own byte order.
  std::uint8_t* const end = pixels.data() + pixels.size();
  for (std::uint8_t* pixel = pixels.data(); pixel != end; pixel += 4) {
    std::uint32_t word;
    std::memcpy(&word, pixel, 4);
    word = boost::endian::native_to_little(0xFF000000 | (word & 0xFF) << 16 | (word & 0xFF00) |
                                           (word >> 16 & 0xFF));
    std::memcpy(pixel, &word, 4);
  }
  return pixels;
}

double width_of(const Text& text) {
  return Painter(own(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1))).measure(text);
}

}  // namespace strider
