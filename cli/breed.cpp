#include "cli/commands.hpp"
#include "cli/presenting.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "render/breeding_show.hpp"
#include "sim/score_sheet.hpp"

namespace strider {
namespace {

int breed_walkers(const Arguments& arguments, const Registry& /*registry*/) {
  const std::vector<std::string> files = arguments.all("FILE");
  if (files.size() > 2) throw InputError("name two parents for a crossover, or one for a mutation");
  Options options;
  arguments.give(options,
                 {"seed", "start", "seconds", "threads", "size", "begin", "length", "fps"});
  const auto seed =
      options.integer<std::uint64_t>("seed", 1, {0, std::numeric_limits<std::int64_t>::max()}, "");
  const auto start = read_start(options);
  const BreederSettings settings = BreederSettings::read(options);
  ThreadPool pool(read_threads(options));
  const Presenting presenting(arguments, options,
                              {{1280, 720}, {960, 540}, {1280, 720}, {1400, 1000}}, files);
  Offspring offspring(load_entrants(files, options), settings, seed);
  const std::vector<Entrant> family = offspring.family;

  Delivery delivery;
  if (arguments.has("--child")) {
    require_output("--child", arguments.one("--child"),
                   {family[0].path, family[family.size() - 2].path});
    delivery.write(arguments.one("--child"),
                   print_walker(family.back().walker.programs, family.back().physics));
  }
  const ScoreSheet sheet(family, pool, affordable_starts(family[0].physics), 1);
  BreedingShow show(std::move(offspring), {start.value_or(median_start(sheet.first()))});
  return presenting.present(show, show.title() + '\n' + sheet.text(), delivery);
}

}  // namespace

Command breed_command() {
  std::vector<Argument> arguments{
      {"FILE", "two walkers for a crossover, or one for a mutation", Argument::Takes::many, true},
      {"--seed", "another number gives another cut (default: 1)"},
      {"--child", "save the child as this walker file"},
      {"--start", "the start to race on (default: the first parent's median one)"}};
  arguments.append_range(presenting_arguments("the trees and the gaits"));
  arguments.insert(arguments.end(), {seconds_argument, set_argument, threads_argument});
  return {"breed", "Show one crossover or mutation, and race the child against its parents",
          arguments, breed_walkers};
}

}  // namespace strider
