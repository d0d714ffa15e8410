#include "gp/app/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <cereal/external/base64.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gp/app/report/page_assets.hpp"
#include "gp/core/facts.hpp"
#include "gp/core/version.hpp"
#include "gp/picture/animation.hpp"

namespace strider {
namespace {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool is_markup = std::string_view("&<>\"'").contains(letter);
    html += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return html;
}

std::string percent_encoded(std::string_view text) {
  std::string url;
  for (const unsigned char byte : text) {
    const bool is_plain = std::isalnum(byte) != 0 || byte == '.' || byte == '-' || byte == '/';
    url += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return url;
}

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string code_element(std::string_view text) {
  return fmt::format("<pre tabindex=\"0\">{}</pre>", escaped(text));
}

/// With gzip, in base 64: a page may hold a hundred pictures.
std::string packed(const std::string& svg) {
  namespace io = boost::iostreams;
  if (svg.empty()) return "";
  std::string bytes;
  io::filtering_ostream(io::gzip_compressor() | io::back_inserter(bytes)) << svg;
  return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Facts facts_of(const Exhibit& exhibit) {
  return {{"title", exhibit.title},
          {"details", exhibit.details},
          {"picture", packed(exhibit.picture)},
          {"name", exhibit.name},
          {"text", exhibit.text}};
}

std::string ticks_to(double end, std::string_view direction) {
  constexpr int steps = 5;
  std::string html;
  for (int i = 0; i <= steps; ++i) html += fmt::format("<span>{:.3g}</span>", end * i / steps);
  return fmt::format("<div class=\"ticks {}\">{}</div>", direction, html);
}

}  // namespace

Page::Page(std::string title) : title_(std::move(title)) {}

void Page::heading(const std::string& text) { body_ += element("h2", text) + '\n'; }

void Page::paragraph(const std::string& text) { body_ += element("p", text) + '\n'; }

void Page::warning(const std::string& text) { body_ += element("aside", text) + '\n'; }

void Page::figures(const std::vector<std::pair<std::string, std::string>>& figures) {
  body_ += "<dl>";
  for (const auto& [caption, figure] : figures) {
    body_ += "<div>" + element("dt", caption) + element("dd", figure) + "</div>";
  }
  body_ += "</dl>\n";
}

void Page::table(const std::vector<std::vector<std::string>>& rows) {
  body_ += "<div class=\"table\"><table>";
  for (const auto& row : rows) {
    body_ += "<tr>";
    for (const std::string& cell : row) body_ += element(&row == rows.data() ? "th" : "td", cell);
    body_ += "</tr>\n";
  }
  body_ += "</table></div>\n";
}

void Page::code(const std::string& text) { body_ += code_element(text) + '\n'; }

void Page::folded(const std::string& summary, const std::function<void()>& write) {
  body_ += "<details>" + element("summary", summary);
  write();
  body_ += "</details>\n";
}

void Page::for_each_width(const std::function<void(int)>& write) {
  for (const auto& [screen, width] : {std::pair("wide", 958), std::pair("narrow", 368)}) {
    body_ += fmt::format("<div class=\"{}\">", screen);
    write(width);
    body_ += "</div>\n";
  }
}

void Page::folded_code(const std::string& summary, const std::string& text) {
  folded(summary, [&] { code(text); });
}

void Page::file(const std::string& name, const std::string& text) {
  body_ += fmt::format("<div class=\"file\" data-name=\"{}\">{}</div>\n", escaped(name),
                       code_element(text));
}

void Page::picture(const std::string& svg, const std::string& description, const PartList& parts) {
  // As an image, an SVG runs no script, and its ids cannot clash with another's.
  const std::string image = fmt::format(
      R"(<div class="picture{}" tabindex="0"><img alt="{}" src="data:image/svg+xml,{}"></div>)",
      svg.contains("glyph") ? " lettered" : "", escaped(description), percent_encoded(svg));
  if (parts.rows.empty()) {
    body_ += image + '\n';
    return;
  }
  std::vector<Facts> rows;
  std::vector<std::vector<std::string>> cells{parts.columns};
  for (const PartList::Row& row : parts.rows) {
    rows.push_back({{"cells", row.cells}, {"place", std::vector(std::from_range, row.place)}});
    cells.push_back(row.cells);
  }
  widget("parts", image, to_json({{"columns", parts.columns}, {"rows", rows}}));
  folded("As a table", [&] { table(cells); });
}

void Page::chart(const Chart& chart) {
  std::vector<Facts> lines;
  lines.reserve(chart.series.size());
  for (const Chart::Series& series : chart.series) {
    lines.push_back({{"name", series.name},
                     {"x", series.x},
                     {"y", series.y},
                     {"low", series.low},
                     {"high", series.high},
                     {"hidden", series.hidden},
                     {"color", to_css(series_color(lines.size()))}});
  }
  std::vector<Facts> exhibits(chart.exhibits.size());
  std::ranges::transform(chart.exhibits, exhibits.begin(), facts_of);
  widget("chart", "<div><canvas></canvas></div>",
         to_json({{"xTitle", chart.x_title},
                  {"yTitle", chart.y_title},
                  {"logarithmic", chart.logarithmic_x},
                  {"logarithmicY", chart.logarithmic_y},
                  {"yRange", chart.y_range},
                  {"series", lines},
                  {"exhibits", exhibits},
                  {"chosen", chart.chosen}}));
}

void Page::heat_map(const HeatMap& map) {
  std::string cells;
  std::vector<Facts> exhibits;
  for (const HeatMap::Cell& cell : map.cells) {
    cells += fmt::format(
        R"(<button title="{}" style="grid-area:{}/{};background:{};color:{}">{}</button>)",
        escaped(cell.exhibit.details), map.side - cell.row, cell.column + 1,
        to_css(mix({0xDBEAFE}, {0x1E3A8A}, cell.heat)),
        to_css(cell.heat > 0.5 ? colors::white : colors::ink), escaped(cell.label));
    exhibits.push_back(facts_of(cell.exhibit));
  }
  const std::int64_t hottest =
      std::ranges::max_element(map.cells, {}, &HeatMap::Cell::heat) - map.cells.begin();
  widget("map",
         fmt::format(R"(<span class="y">{}</span>{}<div class="cells" style="--side:{}">{}</div>)"
                     R"({}<span class="x">{}</span>)",
                     escaped(map.y_title), ticks_to(map.y_end, "up"), map.side, cells,
                     ticks_to(map.x_end, "across"), escaped(map.x_title)),
         to_json({{"exhibits", exhibits}, {"chosen", hottest}}));
}

void Page::animation(const std::vector<Scene>& frames, int frames_per_second) {
  widget("animation", "<canvas></canvas>", animation_json(frames, frames_per_second));
}

void Page::widget(std::string_view kind, std::string_view inside, const std::string& json) {
  body_ += fmt::format("<div class=\"{}\">{}<script type=\"application/json\">{}</script></div>\n",
                       kind, inside, boost::replace_all_copy(json, "<", "\\u003c"));
}

std::string Page::html() const {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<main>
<h1>{0}</h1>
{2}<footer>Written by strider {3}. Charts by Chart.js.</footer>
</main>
<script>{4}</script>
<script>{5}</script>
</body>
</html>
)",
                     escaped(title_), page_assets::style, body_, version(),
                     page_assets::chart_library, page_assets::script);
}

}  // namespace strider
