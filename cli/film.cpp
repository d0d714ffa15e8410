#include "render/film.hpp"

#include "cli/commands.hpp"
#include "cli/presenting.hpp"

namespace strider {
namespace {

int film(const Arguments& arguments, const Registry& /*registry*/) {
  Options options;
  arguments.give(options, {"champions", "threads", "size", "begin", "length", "fps"});
  const auto champions = options.integer<std::size_t>("champions", 8, {2, 100}, "");
  ThreadPool pool(read_threads(options));
  const Presenting presenting(arguments, options,
                              {{1280, 720}, {640, 360}, {1280, 720}, {1280, 720}}, {});
  Film show(arguments.one("DIR"), champions, pool);
  Delivery delivery;
  return presenting.present(show, "", delivery);
}

}  // namespace

Command film_command() {
  std::vector<Argument> arguments{{"DIR", "the run's folder", Argument::Takes::one, true},
                                  {"--champions", "the most that it shows (default: 8)"}};
  arguments.append_range(presenting_arguments("one frame"));
  arguments.push_back(threads_argument);
  return {"film", "Make a film of a run, from its first generation to its last champion", arguments,
          film};
}

}  // namespace strider
