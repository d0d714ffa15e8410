// Instances in the format of Gerhard Reinelt's TSPLIB 95.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tsp/files.hpp"
#include "gp/problems/tsp/keywords.hpp"
#include "gp/problems/tsp/matrix.hpp"

namespace strider::tsp {
namespace {

struct WeightType {
  std::string_view name;
  Metric metric;
  int axes;
};

constexpr std::array<WeightType, 10> weight_types{{{"EUC_2D", Metric::euclidean, 2},
                                                   {"EUC_3D", Metric::euclidean, 3},
                                                   {"CEIL_2D", Metric::ceiling, 2},
                                                   {"MAN_2D", Metric::manhattan, 2},
                                                   {"MAN_3D", Metric::manhattan, 3},
                                                   {"MAX_2D", Metric::maximum, 2},
                                                   {"MAX_3D", Metric::maximum, 3},
                                                   {"ATT", Metric::att, 2},
                                                   {"GEO", Metric::geo, 2},
                                                   {"EXPLICIT", Metric::matrix, 2}}};

/// The parts of each row that a file lists. One triangle by columns is the other by rows.
struct Layout {
  std::string_view name;
  bool lower;
  bool diagonal;
  bool upper;
};

constexpr std::array<Layout, 9> layouts{{{"FULL_MATRIX", true, true, true},
                                         {"UPPER_ROW", false, false, true},
                                         {"LOWER_ROW", true, false, false},
                                         {"UPPER_DIAG_ROW", false, true, true},
                                         {"LOWER_DIAG_ROW", true, true, false},
                                         {"UPPER_COL", true, false, false},
                                         {"LOWER_COL", false, false, true},
                                         {"UPPER_DIAG_COL", true, true, false},
                                         {"LOWER_DIAG_COL", false, true, true}}};

std::string_view first_word(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t"));
}

/// Degrees and minutes, DDD.MM, in radians, with TSPLIB's own value of pi.
double geo_radians(double x) {
  const double degrees = std::trunc(x);
  return 3.141592 * (degrees + 5 * (x - degrees) / 3) / 180;
}

class InstanceReader {
 public:
  explicit InstanceReader(const Source& source) : source_(source), scanner_(source) {}

  Instance read() {
    while (!scanner_.at_end()) {
      const Entry entry = Entry::read(scanner_);
      if (entry.is("EOF")) break;
      if (!entry.is("COMMENT") && !seen_.insert(lower_case(entry.key)).second)
        source_.fail(entry.key, fmt::format("{} is given twice", entry.key));
      if (!read_specification(entry) && !read_section(entry)) refuse(entry);
    }
    const bool weighted = type_ != nullptr && type_->metric == Metric::matrix;
    if (weighted ? instance_.matrix.empty() : instance_.sites.empty()) {
      scanner_.fail_ahead(fmt::format("the file ends without its {}",
                                      weighted ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION"));
    }
    instance_.metric = type_->metric;
    return std::move(instance_);
  }

 private:
  [[noreturn]] void refuse(const Entry& entry) const {
    if (parse_real(entry.key)) {
      source_.fail(entry.key, fmt::format("found {} where a keyword should be: there is more data "
                                          "than DIMENSION says, or its heading is missing",
                                          in_quotes(entry.key)));
    }
    source_.fail(entry.key,
                 fmt::format("{} is not a keyword of a TSP or an ATSP", in_quotes(entry.key)));
  }

  template <class Row, std::size_t Size>
  const Row* look_up(const std::array<Row, Size>& table, const Entry& entry) const {
    std::vector<std::string_view> names;
    for (const Row& row : table) {
      if (same_word(row.name, entry.value)) return &row;
      names.push_back(row.name);
    }
    source_.fail(entry.value, fmt::format("{} {} is not supported; these are: {}", entry.key,
                                          in_quotes(entry.value), fmt::join(names, ", ")));
  }

  bool read_specification(const Entry& entry) {
    if (entry.is("NAME")) {
      instance_.name = entry.value;
    } else if (entry.is("TYPE")) {
      is_symmetric_ = same_word(first_word(entry.value), "TSP");
      if (!is_symmetric_ && !same_word(first_word(entry.value), "ATSP")) {
        source_.fail(entry.value, fmt::format("TYPE {} is not supported, only TSP and ATSP",
                                              in_quotes(first_word(entry.value))));
      }
    } else if (entry.is("DIMENSION")) {
      instance_.count = static_cast<City>(
          read_integer(source_, entry.value, {1, most_cities}, "a number of cities"));
    } else if (entry.is("EDGE_WEIGHT_TYPE")) {
      type_ = look_up(weight_types, entry);
    } else if (entry.is("EDGE_WEIGHT_FORMAT")) {
      if (!same_word(entry.value, "FUNCTION")) layout_ = look_up(layouts, entry);
    } else {
      return entry.is("COMMENT") || entry.is("NODE_COORD_TYPE") || entry.is("DISPLAY_DATA_TYPE");
    }
    return true;
  }

  bool read_section(const Entry& entry) {
    if (!entry.is_section()) return false;
    const auto require = [&](bool given, std::string_view what) {
      if (!given) source_.fail(entry.key, fmt::format("{} must come before {}", what, entry.key));
    };
    require(instance_.count > 0, "DIMENSION");
    require(type_ != nullptr, "EDGE_WEIGHT_TYPE");
    if (entry.is("NODE_COORD_SECTION")) {
      instance_.sites = read_sites(type_->axes, type_->metric == Metric::geo);
    } else if (entry.is("DISPLAY_DATA_SECTION")) {
      std::vector<Site> sites = read_sites(2, false);
      if (type_->metric == Metric::matrix) instance_.sites = std::move(sites);
    } else if (entry.is("EDGE_WEIGHT_SECTION")) {
      require(type_->metric == Metric::matrix, "EDGE_WEIGHT_TYPE: EXPLICIT");
      require(layout_ != nullptr, "the matrix's EDGE_WEIGHT_FORMAT");
      read_matrix();
    } else if (entry.is("FIXED_EDGES_SECTION")) {
      read_fixed_edges();
    } else {
      return false;
    }
    return true;
  }

  void require_room(std::int64_t words) const {
    scanner_.require_room(words, fmt::format("{} cities", instance_.count));
  }

  City read_city() {
    return static_cast<City>(scanner_.integer({1, instance_.count}, "a city's number") - 1);
  }

  std::vector<Site> read_sites(int axes, bool geo) {
    require_room(std::int64_t{instance_.count} * (axes + 1));
    std::vector<Site> sites(instance_.count);
    std::vector<bool> listed(instance_.count);
    for (City done = 0; done < instance_.count; ++done) {
      if (const std::string_view next = scanner_.peek(); next.empty() || next == "EOF")
        scanner_.fail_ahead(fmt::format("the file ends after {} of {} cities", done, sites.size()));
      const City city = read_city();
      if (listed[city]) scanner_.fail(fmt::format("city {} is listed twice", city + 1));
      listed[city] = true;
      for (double& x : std::span(sites[city]).first(axes)) {
        scanner_.require_on_line("a coordinate");
        x = scanner_.real("a coordinate");
        if (std::abs(x) > largest_coordinate)
          scanner_.fail(fmt::format("a coordinate must lie within ±{:.0f}", largest_coordinate));
        if (geo) x = geo_radians(x);
      }
      scanner_.require_line_end("a city's coordinates");
    }
    return sites;
  }

  void read_matrix() {
    const std::int64_t n = instance_.count;
    const auto [name, lower, diagonal, upper] = *layout_;
    require_room(n * (n - 1) / (lower && upper ? 1 : 2));
    std::vector<double> lengths(n * n);
    bool is_directed = false;
    for (std::int64_t row = 0; row < n; ++row) {
      for (std::int64_t column = lower ? 0 : row; column < (upper ? n : row + 1); ++column) {
        if (column == row) {
          if (diagonal) scanner_.real("a distance");  // no tour uses it
          continue;
        }
        const double length = scanner_.real("a distance");
        if (std::abs(length) > 2e9) scanner_.fail("a distance must lie within ±2000000000");
        const bool is_way_back = upper && column < row;
        is_directed |= is_way_back && length != lengths[column * n + row];
        if (is_directed && is_symmetric_) {
          scanner_.fail(fmt::format(
              "from city {} to {} is {}, and back is {}; an asymmetric instance needs TYPE: ATSP",
              row + 1, column + 1, length, lengths[column * n + row]));
        }
        lengths[row * n + column] = length;
        if (!is_way_back) lengths[column * n + row] = length;
      }
    }
    take_lengths(lengths, is_directed);
  }

  /// Whole numbers stay as they are, unless twins_of() would lack room for them.
  void take_lengths(const std::vector<double>& lengths, bool is_directed) {
    const auto is_kept = [&](double length) {
      return length == std::floor(length) && (!is_directed || std::abs(length) <= 5e8);
    };
    if (std::ranges::all_of(lengths, is_kept)) return instance_.matrix.assign_range(lengths);
    auto scaled = instance_of_lengths(lengths, instance_.count);
    if (!scaled) scanner_.fail(scaled.error());
    instance_.matrix = std::move(scaled->matrix);
    instance_.scale = scaled->scale;
  }

  void read_fixed_edges() {
    // The cities' data may come before or after, but is in the file.
    if (std::cmp_greater(instance_.count, source_.text.size())) require_room(instance_.count);
    std::vector<Edge>& fixed = instance_.fixed;
    fixed.assign(instance_.count, {no_city, no_city});
    std::vector<City> far_end(instance_.count);  // for the end of a path of them, its other end
    std::iota(far_end.begin(), far_end.end(), 0);
    for (City count = 1; !scanner_.accept("-1");) {
      const City a = read_city();
      const City b = read_city();
      if (fixed[a][0] == b || fixed[a][1] == b) continue;
      if (fixed[a][1] != no_city || fixed[b][1] != no_city)
        scanner_.fail("no tour has three fixed edges at one city");
      if (a == b || (far_end[a] == b && count < instance_.count))
        scanner_.fail("this fixed edge closes a ring that leaves cities out");
      attach(fixed[a], b);
      attach(fixed[b], a);
      const Edge ends{far_end[a], far_end[b]};
      far_end[ends[0]] = ends[1];
      far_end[ends[1]] = ends[0];
      ++count;
    }
  }

  const Source& source_;
  Scanner scanner_;
  Instance instance_;
  const WeightType* type_ = nullptr;
  const Layout* layout_ = nullptr;
  bool is_symmetric_ = false;  ///< as TYPE says
  std::set<std::string> seen_;
};

}  // namespace

Instance read_tsplib(const Source& source) { return InstanceReader(source).read(); }

}  // namespace strider::tsp
