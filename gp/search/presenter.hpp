#pragma once

#include <array>
#include <expected>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "gp/core/facts.hpp"
#include "gp/core/source.hpp"
#include "gp/search/any_solution.hpp"
#include "gp/search/trial.hpp"

namespace strider {

/// What a problem has to say of a solution, beyond its value.
struct Remarks {
  /// Further measures, each under its key in JSON and its name for people.
  struct Figure {
    std::string key;
    std::string name;
    double value = 0;
  };

  std::vector<Figure> figures;
  std::string notes;  ///< lines for people
  Facts facts;        ///< the same for JSON
};

/// The parts of a solution as a table, for the report.
struct PartList {
  struct Row {
    std::vector<std::string> cells;
    std::array<double, 4> place{};  ///< in the solution's picture: left, top, width and height, px
  };

  std::vector<std::string> columns;
  std::vector<Row> rows;
};

/// By the ending of a file's name, such as ".csv": what writes a solution so, or why nothing can.
using FileFormats =
    std::map<std::string,
             std::expected<std::function<std::string(const AnySolution&)>, std::string>>;

/// A problem's text and pictures. No search depends on them.
struct Presenter {
  template <class Result, class... More>
  using Of = std::function<Result(const AnySolution&, const More&...)>;

  Of<std::string> print;
  std::function<AnySolution(const Source&)> parse;  ///< reads what `print` and `file` write
  Of<std::string, Provenance> file;                 ///< the text of a saved solution
  FileFormats formats;                              ///< in place of that, for --solution
  Of<Datum> datum;                                  ///< the solution in JSON
  Of<Remarks> remarks = [](const AnySolution& /*solution*/) { return Remarks(); };
  Of<std::string> picture = [](const AnySolution& /*solution*/) { return ""; };  ///< as SVG
  Of<PartList> parts = [](const AnySolution& /*solution*/) { return PartList(); };
  /// How the second differs from the first, its parent, in a few words. May be null.
  Of<std::string, AnySolution> change;
  /// Gives a solution the form in which the user gets it, which may change its cost. May be null.
  std::function<void(AnySolution&)> finish;
};

}  // namespace strider
