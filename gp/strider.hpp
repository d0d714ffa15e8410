#pragma once

// All that a program with a problem of its own needs. See docs/library.md.

#include "gp/app/registry.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {

/// The whole command line, for the one problem P. Returns the exit status.
template <class P>
int run_main(int argc, char** argv, ProblemEntry entry) {
  Registry registry;
  registry.problems.push_back(make_entry<P>(std::move(entry)));
  return run_main(argc, argv, registry);
}

}  // namespace strider
