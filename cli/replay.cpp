#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/presenting.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/store/generations.hpp"
#include "render/crowd.hpp"
#include "render/lineup.hpp"

namespace strider {
namespace {

std::uint64_t read_generation_option(ReplayRequest& request) {
  if (request.arguments.size() > 1 || request.follow)
    throw InputError("--generation: takes the folder of one run, and no --follow");
  const std::string text = request.settings.text("generation", "last", "");
  const auto number = parse_integer(text);
  if (text != "last" && number.value_or(0) < 1)
    request.settings.refuse("generation",
                            in_quotes(text) + " is neither a number from 1 nor \"last\"");
  const std::uint64_t kept = nearest_generation(request.arguments[0], number);
  if (number && std::cmp_not_equal(*number, kept)) {
    print_notice(fmt::format("The run has not kept generation {}, so this is {}. It has {}.\n",
                             *number, kept,
                             fmt::join(stored_generations(request.arguments[0]), ", ")));
  }
  return kept;
}

int replay(const Arguments& arguments, const Registry& /*registry*/) {
  ReplayRequest request{.arguments = arguments.all("FILE"), .follow = arguments.has("--follow")};
  request.shows_progress = request.follow || arguments.has("--progress");
  const bool shows_formulas = request.follow || arguments.has("--formulas");
  arguments.give(request.settings,
                 {"start", "seconds", "threads", "size", "begin", "length", "fps", "generation"});
  request.start = read_start(request.settings);
  ThreadPool pool(read_threads(request.settings));
  if (request.follow && arguments.has("--out"))
    throw InputError("--follow: needs the window, so it cannot go with --out");
  if (request.settings.is_given("generation")) request.generation = read_generation_option(request);
  Presenting presenting(arguments, request.settings,
                        ShowSizes::of_race(request.generation ? 2 : request.arguments.size(),
                                           shows_formulas || request.shows_progress),
                        request.arguments);
  presenting.view.shows_formulas = shows_formulas;
  if (presenting.file) presenting.file->keep_gif_short();

  Lineup lineup(std::move(request), pool);
  const Race& race = lineup.race();
  for (const std::string& remark : race.start.remarks) print_notice(remark + '\n');
  Delivery delivery;
  return presenting.present(lineup,
                            race.generation
                                ? fmt::format("generation {}, on {}: {}\n", *race.generation,
                                              race.start.caption(), crowd_summary(race))
                                : race.summary(),
                            delivery);
}

}  // namespace

Command replay_command() {
  using enum Argument::Takes;
  std::vector<Argument> arguments{
      walkers_argument,
      {"--start", "the start to play (default: the one with the median distance)"},
      {"--generation", "play a run's whole population in this generation, or in the \"last\""},
      {"--formulas", "show the programs, with their live values", nothing},
      {"--progress", "show a run's curve, and the spread of its population", nothing},
      {"--follow", "show both, and switch to each new champion of a run", nothing}};
  arguments.append_range(presenting_arguments("a strobe picture"));
  arguments.insert(arguments.end(), {seconds_argument, set_argument, threads_argument});
  return {"replay", "Watch walkers in a window, or draw them in a file", arguments, replay};
}

}  // namespace strider
