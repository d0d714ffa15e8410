#include "gp/app/commands/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/app/report/report.hpp"
#include "gp/core/files.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {
namespace {

int report(const Arguments& arguments, const Registry& registry) {
  Options options;
  arguments.give(options, {"threads"});
  ThreadPool pool(read_threads(options));
  const std::filesystem::path folder = arguments.one("DIR");
  const Checkpoint checkpoint = find_checkpoint(folder).checkpoint;
  std::filesystem::path file = folder / "report.html";
  if (arguments.has("--out")) file = arguments.one("--out");
  require_output("--out", file, checkpoint.recipe.files());
  write_file(file, report_on(folder, checkpoint, registry, pool).html());
  print_result(file.string() + '\n');
  return 0;
}

}  // namespace

Command report_command() {
  return {"report",
          "Write a run's report, as one HTML page",
          {{"DIR", "the run's folder", Argument::Takes::one, true},
           {"--out", "the page's file (default: DIR/report.html)"},
           threads_argument},
          report};
}

}  // namespace strider
