// Loading, scoring and drawing walkers.

#include <ranges>

#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "python/bindings.hpp"
#include "render/export.hpp"
#include "render/strobe.hpp"
#include "sim/program_text.hpp"
#include "sim/score_sheet.hpp"
#include "sim/start.hpp"

namespace strider::python {
namespace {

class RaceShow final : public Show {
 public:
  RaceShow(Race race, const Interrupt& interrupt) : race_(std::move(race)), interrupt_(interrupt) {}

  [[nodiscard]] std::string title() const override { return ""; }
  [[nodiscard]] double seconds() const override { return race_.seconds(); }
  [[nodiscard]] Scene frame(const View& view) const override {
    interrupt_.check();
    return race_scene(race_, view);
  }
  [[nodiscard]] Scene still(View view, const Excerpt& excerpt) const override {
    return strobe_scene(race_, view.width, view.height, excerpt);
  }

 private:
  Race race_;
  const Interrupt& interrupt_;
};

/// Its facts, its value on each start, its text, and a remark if the score that its file records
/// did not repeat.
py::tuple score(const Entrant& walker, const Keywords& keywords) {
  Options options = keywords.options();
  const int starts = options.integer("starts", default_scoring_cases, {1, starts_per_set}, "");
  ThreadPool pool(read_threads(options));
  std::optional<ScoreSheet> sheet;
  await_whole([&](const Interrupt& interrupt) {
    sheet.emplace(std::vector{walker}, pool, starts, 1, interrupt);
  });
  return py::make_tuple(to_python(sheet->facts()), sheet->first().values, sheet->text(),
                        sheet->remarks());
}

void draw(const std::vector<Entrant>& walkers, const std::filesystem::path& path,
          const Keywords& keywords) {
  if (walkers.empty()) throw InputError(keywords.call + ": name a walker");
  Options options = keywords.options();
  const auto start = read_start(options);
  ThreadPool pool(read_threads(options));
  Export file = Export::read(options, path);
  file.keep_gif_short();
  const auto size = PictureSize::read(options, file.size_among(ShowSizes::of_race(walkers.size())));
  options.refuse_unknown();
  require_output("out", path, {std::from_range, walkers | std::views::transform(&Entrant::path)});
  await_whole([&](const Interrupt& interrupt) {
    const RaceShow show({walkers, choose_start(walkers, start, pool)}, interrupt);
    file.require_within(show);
    std::ignore = file.write(show, {size.width, size.height});
  });
}

}  // namespace

void bind_walkers(py::module_& module) {
  py::class_<Entrant>(module, "Entrant")
      .def_static("load",
                  [](const std::filesystem::path& path, const Keywords& keywords) {
                    return load_entrant(path, keywords.options());
                  })
      .def_static("parse",
                  [](const std::string& name, const std::string& text, const Keywords& keywords) {
                    return make_entrant(name, {name, text}, keywords.options());
                  })
      .def_readonly("name", &Entrant::name)
      .def("programs",
           [](const Entrant& walker, const Keywords& keywords) {
             return program_text(walker.walker.programs, walker.physics,
                                 keywords.options().choice("notation", Notation::infix,
                                                           {"sexpr", "infix", "dot"}, ""));
           })
      .def("score", score);
  module.def("draw", draw);
}

}  // namespace strider::python
