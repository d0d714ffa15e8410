#include "render/tree_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "gp/picture/painter.hpp"
#include "gp/tree/infix_printer.hpp"

namespace strider {
namespace {

/// How much of a tree is drawn node by node.
struct Detail {
  std::size_t largest_other;  ///< nodes in a subtree that is beside the way to the marked one
  int marked_levels;
  int ancestors;  ///< of the marked one, besides the root
};

/// A box and those under it. Lengths are in em.
struct Twig {
  enum class Kind : std::uint8_t { function, word, folded, gap };

  std::string label;
  Kind kind = Kind::function;
  bool is_marked = false;
  double width = 0;
  double offset = 0;  ///< from its parent's middle
  std::vector<Twig> children;
  std::vector<std::pair<double, double>> outline;  ///< left and right of its middle, on each level

  /// Pushes the children together as far as their outlines allow.
  void arrange() {
    constexpr double gap = 0.5;
    width = std::max(width_of({{}, label, 100}) / 100 + 0.9, 1.8);
    for (Twig& child : children) {
      const std::size_t shared = std::min(outline.size(), child.outline.size());
      for (std::size_t i = 0; i < shared; ++i)
        child.offset = std::max(child.offset, outline[i].second + gap - child.outline[i].first);
      for (std::size_t i = 0; const auto& [left, right] : child.outline) {
        if (i == outline.size()) outline.emplace_back(left + child.offset, 0);
        outline[i++].second = right + child.offset;
      }
    }
    const double middle = children.empty() ? 0 : children.back().offset / 2;
    for (Twig& child : children) child.offset -= middle;
    for (auto& [left, right] : outline)
      std::tie(left, right) = std::pair(left - middle, right - middle);
    outline.insert(outline.begin(), {-width / 2, width / 2});
  }

  [[nodiscard]] std::pair<double, double> extent() const {
    return {std::ranges::min(outline).first,
            std::ranges::max(outline, {}, &std::pair<double, double>::second).second};
  }
};

struct Folder {
  const Vocabulary& vocabulary;
  TreeView marked;
  Detail detail;

  [[nodiscard]] bool leads_to_mark(TreeView tree) const {
    return tree.data() < marked.data() && marked.data() < tree.data() + tree.size();
  }

  /// The marked subtree's ancestors from this one on.
  [[nodiscard]] std::vector<TreeView> way_from(TreeView tree) const {
    std::vector<TreeView> way;
    for (std::size_t at = 0; at < tree.size(); ++at) {
      if (leads_to_mark(subtree(tree, at))) way.push_back(subtree(tree, at));
    }
    return way;
  }

  /// `level` counts from the marked subtree's root, and is -1 outside it.
  [[nodiscard]] Twig twig_of(TreeView tree, int level, bool is_root) const {
    using enum Twig::Kind;
    const Primitive& root = vocabulary.set[tree[0].primitive];
    if (tree.data() == marked.data()) level = 0;
    const std::vector<TreeView> way =
        leads_to_mark(tree) ? way_from(tree) : std::vector<TreeView>();
    Twig twig{root.operation == Operation::choose ? "if" : root.name, function, level >= 0};
    if (const auto text = vocabulary.word_for(tree)) {
      twig = {*text, word, level >= 0 || !way.empty()};
    } else if (!is_root && std::ssize(way) > detail.ancestors + 1) {
      const TreeView rest = way[way.size() - detail.ancestors];
      twig = {fmt::format("{} more nodes", tree.size() - rest.size()), gap};
      twig.children.push_back(twig_of(rest, -1, false));
    } else if (level >= 0 ? level >= detail.marked_levels
                          : way.empty() && tree.size() > detail.largest_other) {
      const bool is_short = tree.size() <= 5 && detail.ancestors > 1;
      twig = {is_short ? to_infix_line(tree, vocabulary) : fmt::format("{} nodes", tree.size()),
              folded, level >= 0};
    } else {
      for (const TreeView part : arguments(tree))
        twig.children.push_back(twig_of(part, level >= 0 ? level + 1 : -1, false));
    }
    twig.arrange();
    return twig;
  }
};

void draw_twig(Scene& scene, const Twig& twig, Point at, double rise, Color color, double em) {
  using enum Twig::Kind;
  constexpr Color edge{0x94A3B8};
  for (const Twig& child : twig.children) {
    const Point below{at.x + em * child.offset, at.y + rise};
    scene.add(
        Line{{at, below}, twig.is_marked ? color : edge, (twig.is_marked ? 0.16 : 0.09) * em});
    draw_twig(scene, child, below, rise, color, em);
  }
  const auto plate = [&](Point shift, double grown, Color fill) {
    scene.add(
        Box{{at.x + em * (shift.x - twig.width / 2 - grown), at.y + em * (shift.y - 0.9 - grown)},
            em * (twig.width + 2 * grown),
            em * (1.8 + 2 * grown),
            fill,
            (twig.kind == function ? 1 : 0.3) * em});
  };
  // A folded subtree is a pile of cards.
  if (twig.kind == folded)
    plate({0.2, 0.25}, 0, twig.is_marked ? mix(color, colors::white, 0.5) : edge);
  if (twig.kind != gap) plate({}, 0.07, twig.is_marked ? color : edge);
  plate({}, 0, twig.is_marked ? color : twig.kind == folded ? colors::faint : colors::white);
  scene.add(Text{at, twig.label, em,
                 twig.is_marked     ? colors::white
                 : twig.kind == gap ? colors::muted
                                    : colors::ink,
                 Align::center});
}

}  // namespace

void draw_tree(Scene& scene, const Clip& area, TreeView tree, const Vocabulary& vocabulary,
               std::size_t marked, Color color, double em) {
  constexpr double least_rise = 2.5;  // em from one level to the next
  constexpr std::array<Detail, 9> details{{{60, 7, 12},
                                           {12, 6, 6},
                                           {5, 5, 4},
                                           {0, 5, 4},
                                           {0, 4, 3},
                                           {0, 3, 2},
                                           {0, 2, 2},
                                           {0, 2, 1},
                                           {0, 1, 1}}};
  Twig root;
  double fitting = 0;
  for (const Detail& detail : details) {
    root = Folder{vocabulary, subtree(tree, marked), detail}.twig_of(tree, -1, true);
    const auto [left, right] = root.extent();
    fitting = std::min({em, area.width / (right - left + 0.5),
                        area.height / (least_rise * static_cast<double>(root.outline.size()))});
    if (fitting >= 0.6 * em) break;
  }
  const auto [left, right] = root.extent();
  draw_twig(scene, root,
            {area.corner.x + (area.width - fitting * (left + right)) / 2, area.corner.y + fitting},
            std::min(area.height / static_cast<double>(root.outline.size()), 4 * fitting), color,
            fitting);
}

}  // namespace strider
