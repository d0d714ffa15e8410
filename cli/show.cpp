#include <fmt/format.h>

#include "cli/commands.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/tree/simplifier.hpp"
#include "sim/program_text.hpp"
#include "sim/pruning.hpp"
#include "sim/score_sheet.hpp"

namespace strider {
namespace {

/// Simplifies, and then prunes and cuts if asked to. It prints the size and the score before and
/// after.
Forest reduced(Forest programs, const Physics& physics, bool prunes,
               std::optional<std::int64_t> nodes, ThreadPool& pool) {
  WalkerScore score = score_walker(programs, physics, pool);
  const auto announce = [&](std::string_view when) {
    print_notice(
        fmt::format("{:7} {} nodes, {}\n", when, node_count(programs), describe(score, physics)));
  };
  announce("before:");
  programs = simplify(programs, walker_language());  // which keeps every output, and so the score
  if (prunes) programs = prune_walker(programs, physics, pool);
  if (nodes) programs = cut_walker(programs, physics, *nodes, pool);
  if (prunes || nodes) score = score_walker(programs, physics, pool);
  announce("after:");
  return programs;
}

int show(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {"as", "nodes", "threads"});
  const auto notation = options.choice("as", Notation::sexpr, {"sexpr", "infix", "dot"}, "");
  const auto nodes = options.optional_integer("nodes", {1, 1'000'000'000}, "");
  ThreadPool pool(read_threads(options));
  const Entrant entrant = load_entrant(arguments.one("FILE"), options);
  const Physics& physics = entrant.physics;
  Forest programs = entrant.walker.programs;
  if (nodes && *nodes < std::ssize(programs))
    options.refuse("nodes", fmt::format("{} programs need as many nodes", programs.size()));
  const bool prunes = arguments.has("--prune");
  if ((prunes || nodes) && node_count(programs) > most_pruned_nodes) {
    throw InputError(fmt::format("{}: {} has more than the limit of {} nodes",
                                 prunes ? "--prune" : "--nodes", entrant.path, most_pruned_nodes));
  }
  if (prunes || nodes || arguments.has("--simplify"))
    programs = reduced(programs, physics, prunes, nodes, pool);
  print_result(program_text(programs, physics, notation));
  return 0;
}

}  // namespace

Command show_command() {
  using enum Argument::Takes;
  return {"show",
          "Print a walker's programs, simplified if you like",
          {{"FILE", "a walker file, or a run's folder", one, true},
           {"--as", "sexpr (a walker file; the default), infix or dot"},
           {"--simplify", "make only rewrites that keep every output", nothing},
           {"--prune", "also remove what does not help the score", nothing},
           {"--nodes", "cut it down to so many nodes, and tune it again"},
           set_argument,
           threads_argument},
          show};
}

}  // namespace strider
