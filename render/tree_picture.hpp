#pragma once

#include "gp/picture/scene.hpp"
#include "gp/tree/vocabulary.hpp"

namespace strider {

/// Draws a tree with its root at the top, and the subtree at `marked` in a colour. As far as it
/// must to fit, it folds subtrees into one box, the other ones first. `em` is the size of
/// lettering that it aims for.
void draw_tree(Scene& scene, const Clip& area, TreeView tree, const Vocabulary& vocabulary,
               std::size_t marked, Color color, double em);

}  // namespace strider
