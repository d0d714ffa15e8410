#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gp/picture/scene.hpp"

namespace strider {

struct Chart {
  struct Series {
    std::string name;
    std::vector<double> x;
    std::vector<double> y;
    bool hidden = false;  ///< until the reader clicks its name
  };

  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  bool logarithmic_x = false;
};

/// A square of cells, each of which stands for a file.
struct HeatMap {
  struct Cell {
    int column = 0;
    int row = 0;      ///< from the bottom
    double heat = 0;  ///< from 0 to 1
    std::string label;
    std::string file;  ///< relative to the page
    std::string details;
  };

  int side = 0;
  std::string x_title;
  std::string y_title;
  std::vector<Cell> cells;
};

/// One HTML file that needs nothing else, built from top to bottom. Every string that it is given
/// stays text.
class Page {
 public:
  explicit Page(std::string title);

  void heading(const std::string& text);
  void paragraph(const std::string& text);
  /// A paragraph that stands out.
  void warning(const std::string& text);
  /// Headline figures, each with its caption first.
  void figures(const std::vector<std::pair<std::string, std::string>>& figures);
  /// The first row names the columns.
  void table(const std::vector<std::vector<std::string>>& rows);
  void code(const std::string& text);
  /// Code that opens at a click on its summary.
  void folded_code(const std::string& summary, const std::string& text);
  void picture(const std::string& svg, const std::string& description);
  void chart(const Chart& chart);
  void heat_map(const HeatMap& map);
  /// Scenes of one size, which the page plays.
  void animation(const std::vector<Scene>& frames, int frames_per_second);

  [[nodiscard]] std::string html() const;

 private:
  /// An element that page.js brings to life, with the data that it needs.
  void widget(std::string_view kind, const std::string& json);

  std::string title_;
  std::string body_;
};

}  // namespace strider
