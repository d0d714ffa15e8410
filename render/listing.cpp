#include "render/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/picture/labels.hpp"
#include "gp/tree/changes.hpp"
#include "render/theme.hpp"

namespace strider {
namespace {

using enum ListingLine::Kind;

class Lister {
 public:
  static constexpr std::size_t most_lines = 300;

  Lister(const Body& body, const Frame& frame) : words_(body), sensors_(frame.sensors) {}

  void add_program(std::size_t index, TreeView tree) {
    lines.push_back({words_.outputs[index], heading, 0, value_of(tree)});
    add_sum(tree, 1, true);
  }

  std::vector<ListingLine> lines;

 private:
  [[nodiscard]] Operation root(const Node& node) const {
    return words_.language[node.primitive].operation;
  }

  [[nodiscard]] double value_of(TreeView tree) const {
    const Code code = compile({Tree(tree.begin(), tree.end())}, words_.language);
    Machine machine(code);
    machine.run(sensors_);
    return machine.output(0);
  }

  [[nodiscard]] std::string text_of(TreeView tree) const {
    return excerpt_of(tree, words_.vocabulary());
  }

  void add_sum(TreeView tree, int indent, bool is_taken) {
    for (bool is_first = true;
         const auto& [term, is_subtracted] : signed_terms(tree, words_.language)) {
      if (lines.size() >= most_lines) return;
      add_term(term, is_subtracted ? "- " : is_first ? "" : "+ ", indent, is_taken);
      is_first = false;
    }
  }

  void add_term(TreeView term, const std::string& sign, int indent, bool is_taken) {
    constexpr std::size_t most_on_a_line = 9;  // nodes
    const std::vector<TreeView> parts = arguments(term);
    const double value = (sign == "- " ? -1 : 1) * value_of(term);
    const auto chooses = [&](const Node& node) { return root(node) == Operation::choose; };
    if (chooses(term[0])) {
      const bool holds = value_of(parts[0]) != 0;
      lines.push_back({sign + "if " + text_of(parts[0]), truth, indent, holds ? 1.0 : 0, is_taken});
      add_part("then", parts[1], indent + 1, is_taken && holds);
      add_part("else", parts[2], indent + 1, is_taken && !holds);
    } else if (term.size() <= most_on_a_line && std::ranges::none_of(term, chooses)) {
      const std::string text = text_of(term);
      const bool is_negative = sign == "+ " && text.starts_with('-');
      lines.push_back(
          {is_negative ? "- " + text.substr(1) : sign + text, number, indent, value, is_taken});
    } else if (root(term[0]) == Operation::multiply && parts[0].size() == 1) {
      lines.push_back({sign + text_of(parts[0]) + " times", number, indent, value, is_taken});
      add_sum(parts[1], indent + 1, is_taken);
    } else {
      const bool divides = root(term[0]) == Operation::divide;
      lines.push_back(
          {sign + (divides ? "the quotient" : "the product"), number, indent, value, is_taken});
      add_part("of", parts[0], indent + 1, is_taken);
      add_part(divides ? "by" : "and", parts[1], indent + 1, is_taken);
    }
  }

  /// After its word, if it takes one line.
  void add_part(const std::string& word, TreeView tree, int indent, bool is_taken) {
    const std::size_t place = lines.size();
    lines.push_back({word, bare, indent, 0, is_taken});
    add_sum(tree, indent + 1, is_taken);
    if (lines.size() != place + 2) return;
    lines.back().text.insert(0, word + ' ');
    lines.back().indent = indent;
    lines.erase(lines.end() - 2);
  }

  BodyWords words_;
  std::span<const double> sensors_;
};

void draw_listed(Scene& scene, Clip row, const ListingLine& line, double em) {
  const double y = row.corner.y + row.height / 2;
  const bool is_heading = line.kind == heading;
  if (is_heading) scene.add(Box{row.corner, row.width, row.height, theme::gauge, 0.25 * em});
  const Color ink = line.is_taken ? colors::white : colors::muted;
  const Clip figure = row.take_right(4.2 * em);
  const Clip bar = row.take_right(3 * em);
  const double indent = std::min(0.4 + 0.7 * line.indent, 6.0) * em;
  scene.add(shortened({{row.corner.x + indent, y}, line.text, em, ink, Align::left, is_heading},
                      row.width - indent));
  if (line.kind == bare || !line.is_taken) return;
  const Point end{figure.right() - 0.4 * em, y};
  if (line.kind == truth)
    return scene.add(
        Text{end, line.value != 0 ? "true" : "false", em, theme::contact, Align::right, true});
  const double value = is_heading ? effective_output(line.value) : line.value;
  const std::string text =
      std::abs(value) < 100 ? fmt::format("{:+.2f}", value) : fmt::format("{:+.0e}", value);
  scene.add(Text{end, text, em, is_heading ? ink : theme::caption, Align::right, is_heading});
  // A term's bar shows its pull on the output, which is at its limit at 1.
  const double reach = bar.width / 2 * (is_heading ? value : effective_output(value / 2));
  scene.add(Box{{bar.corner.x + bar.width / 2 + std::min(reach, 0.0), y - 0.3 * em},
                std::abs(reach),
                0.6 * em,
                value > 0 ? theme::turf : Color{0xF472B6}});
}

}  // namespace

std::vector<ListingLine> listing_of(const Forest& programs, const Body& body, const Frame& frame) {
  Lister lister(body, frame);
  for (std::size_t i = 0; i < programs.size() && lister.lines.size() < Lister::most_lines; ++i)
    lister.add_program(i, programs[i]);
  return std::move(lister.lines);
}

void draw_listing(Scene& scene, const Clip& area, std::span<const ListingLine> lines) {
  constexpr double smallest = 9.5;     // px
  constexpr double column_width = 22;  // em
  constexpr double row_height = 1.3;
  scene.fill(area, theme::panel);
  const Clip page = area.inset(0.015 * area.width + 2);
  double em = page.width / (column_width + 4);
  const auto rows = [&] {
    return std::max(static_cast<std::size_t>(page.height / (row_height * em)), 1UZ);
  };
  const auto columns = [&] {
    return std::max(static_cast<std::size_t>(page.width / (column_width * em)), 1UZ);
  };
  while (rows() * columns() < lines.size() && em > smallest) em *= 0.98;
  const std::size_t shown = std::min(lines.size(), rows() * columns());
  const std::size_t used = (shown + rows() - 1) / rows();
  const double pitch = (page.width + em) / static_cast<double>(used);
  for (std::size_t i = 0; i < shown; ++i) {
    const auto [column, row] = std::pair(i / rows(), i % rows());
    const Clip place{{page.corner.x + pitch * static_cast<double>(column),
                      page.corner.y + row_height * em * static_cast<double>(row)},
                     pitch - em,
                     row_height * em};
    const bool is_cut = i + 1 == shown && shown < lines.size();
    draw_listed(scene, place,
                is_cut ? ListingLine{"… a larger picture has the rest", bare} : lines[i], em);
  }
}

}  // namespace strider
