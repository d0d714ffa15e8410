#include "gp/app/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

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

void Page::code(const std::string& text) { body_ += element("pre", text) + '\n'; }

void Page::folded_code(const std::string& summary, const std::string& text) {
  body_ += "<details>" + element("summary", summary) + element("pre", text) + "</details>\n";
}

void Page::picture(const std::string& svg, const std::string& description) {
  // As an image, an SVG runs no script, and its ids cannot clash with another's.
  body_ += fmt::format("<img alt=\"{}\" src=\"data:image/svg+xml,{}\">\n", escaped(description),
                       percent_encoded(svg));
}

void Page::chart(const Chart& chart) {
  std::vector<Facts> lines;
  lines.reserve(chart.series.size());
  for (const Chart::Series& series : chart.series) {
    lines.push_back({{"name", series.name},
                     {"x", series.x},
                     {"y", series.y},
                     {"hidden", series.hidden},
                     {"color", to_css(series_color(lines.size()))}});
  }
  widget("chart", to_json({{"xTitle", chart.x_title},
                           {"yTitle", chart.y_title},
                           {"logarithmic", chart.logarithmic_x},
                           {"series", lines}}));
}

void Page::heat_map(const HeatMap& map) {
  body_ += fmt::format(R"(<div class="map"><span class="y">{} →</span>)"
                       R"(<div class="cells" style="--side:{}">)",
                       escaped(map.y_title), map.side);
  for (const HeatMap::Cell& cell : map.cells) {
    body_ += fmt::format(
        R"(<a href="./{}" title="{}" style="grid-area:{}/{};background:{};color:{}">{}</a>)",
        percent_encoded(cell.file), escaped(cell.file + ": " + cell.details), map.side - cell.row,
        cell.column + 1, to_css(mix({0xDBEAFE}, {0x1E3A8A}, cell.heat)),
        to_css(cell.heat > 0.5 ? colors::white : colors::ink), escaped(cell.label));
  }
  body_ += fmt::format(R"(</div><span class="x">{} →</span><output></output></div>)",
                       escaped(map.x_title));
}

void Page::animation(const std::vector<Scene>& frames, int frames_per_second) {
  widget("animation", animation_json(frames, frames_per_second));
}

void Page::widget(std::string_view kind, const std::string& json) {
  body_ += fmt::format(
      "<div class=\"{}\"><canvas></canvas><script type=\"application/json\">{}</script></div>\n",
      kind, boost::replace_all_copy(json, "<", "\\u003c"));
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
