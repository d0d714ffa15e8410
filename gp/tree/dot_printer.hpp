#pragma once

#include <string>

#include "gp/tree/vocabulary.hpp"

namespace strider {

/// A Graphviz graph, with each tree under the name of its output.
std::string to_dot(const Forest& forest, const Vocabulary& vocabulary);

}  // namespace strider
