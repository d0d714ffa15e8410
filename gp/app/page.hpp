#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "gp/picture/scene.hpp"
#include "gp/search/presenter.hpp"

namespace strider {

/// One of several solutions, which the reader can choose to see.
struct Exhibit {
  std::string title;
  std::string details;
  std::string picture;  ///< as SVG; may be empty
  std::string name;     ///< of the file that it is saved as
  std::string text;
};

struct Chart {
  struct Series {
    std::string name;
    std::vector<double> x;
    std::vector<double> y;
    bool hidden = false;      ///< until the reader clicks its name
    std::vector<double> low;  ///< with `high`, a band around the line; may be empty
    std::vector<double> high;
  };

  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  bool logarithmic_x = false;
  bool logarithmic_y = false;
  std::vector<double> y_range;  ///< the lowest and the highest value shown; if empty, all are
  /// If there are any, one for each point of the first series. The second marks the `chosen` one.
  std::vector<Exhibit> exhibits;
  std::size_t chosen = 0;
};

/// A square of cells, each of which stands for a solution.
struct HeatMap {
  struct Cell {
    int column = 0;
    int row = 0;      ///< from the bottom
    double heat = 0;  ///< from 0 to 1
    std::string label;
    Exhibit exhibit;
  };

  int side = 0;
  std::string x_title;
  std::string y_title;
  std::vector<Cell> cells;
  double x_end = 1;  ///< the value at the far end of each axis
  double y_end = 1;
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
  /// Code with buttons to copy it, and to download it under this name.
  void file(const std::string& name, const std::string& text);
  /// Pointing at one of the `parts` gives its row, and a folded table has them all.
  void picture(const std::string& svg, const std::string& description, const PartList& parts = {});
  void chart(const Chart& chart);
  void heat_map(const HeatMap& map);
  /// Scenes of one size, which the page plays.
  void animation(const std::vector<Scene>& frames, int frames_per_second);

  /// What `write` adds opens at a click on the summary.
  void folded(const std::string& summary, const std::function<void()>& write);
  /// Calls `write` with the width of a large screen's page, and of a phone's, in pixels. Each
  /// screen shows only what was added for it.
  void for_each_width(const std::function<void(int)>& write);

  [[nodiscard]] std::string html() const;

 private:
  /// An element that page.js brings to life, with the data that it needs.
  void widget(std::string_view kind, std::string_view inside, const std::string& json);

  std::string title_;
  std::string body_;
};

}  // namespace strider
