#include "sim/score_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "sim/program_text.hpp"

namespace strider {
namespace {

std::int64_t starts_ahead(const Score& difference) {
  return std::ranges::count_if(difference.values, [](double lead) { return lead > 0; });
}

std::string describe_lead(const Score& difference, const std::string& unit) {
  std::string value = fmt::format("{:+.2f} {}", difference.mean, unit);
  if (difference.values.size() == 1) return value;
  const bool clear = std::abs(difference.mean) > 2 * difference.standard_error;
  return fmt::format("{} ± {:.2f}; ahead on {} of {} starts{}", value, difference.standard_error,
                     starts_ahead(difference), difference.values.size(),
                     clear ? "" : "; too close to call");
}

}  // namespace

std::string describe(const WalkerScore& score, const Physics& physics) {
  const std::string value = fmt::format("{:.2f} {}", score.mean, physics.unit());
  if (score.values.size() > 1) {
    return fmt::format("{} ± {:.2f}; falls on {} of {} starts", value, score.standard_error,
                       score.failures, score.values.size());
  }
  const Episode& episode = score.episodes[0];
  const double seconds = static_cast<double>(episode.steps) / physics.control_rate;
  return fmt::format("{} on start {}; {} {:.2f} s", value, score.first_start,
                     episode.fell ? "falls at" : "stays up for", seconds);
}

ScoreSheet::ScoreSheet(std::vector<Entrant> entrants, ThreadPool& pool, int starts,
                       std::uint64_t first_start, const Interrupt& interrupt)
    : entrants_(std::move(entrants)) {
  for (const Entrant& entrant : entrants_) {
    scores_.push_back(score_walker(entrant.walker.programs, entrant.physics, pool, starts,
                                   first_start, interrupt));
  }
}

std::optional<Score> ScoreSheet::difference(std::size_t index) const {
  if (index == 0 || entrants_[index].physics.unit() != entrants_[0].physics.unit()) return {};
  std::vector<double> leads = scores_[index].values;
  std::ranges::transform(leads, scores_[0].values, leads.begin(), std::minus());
  return Score::of(std::move(leads), 0);
}

std::string ScoreSheet::text() const {
  std::string scores;
  std::string differences;
  const Entrant& first = entrants_[0];
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    const Entrant& entrant = entrants_[i];
    const std::string note = episode_note(entrant.physics);
    scores += fmt::format("{}: {}{}{}\n", entrant.path, describe(scores_[i], entrant.physics),
                          note.empty() ? "" : "; the episode is ", note);
    if (const auto lead = difference(i)) {
      differences += fmt::format("{} against {}: {}{}\n", entrant.name, first.name,
                                 describe_lead(*lead, first.physics.unit()),
                                 entrant.physics == first.physics ? "" : " (their physics differ)");
    }
  }
  return scores + differences;
}

Facts ScoreSheet::facts_of(std::size_t index) const {
  const WalkerScore& score = scores_[index];
  std::vector<double> distances(score.episodes.size());
  std::ranges::transform(score.episodes, distances.begin(), &Episode::distance);
  Facts facts{{"file", entrants_[index].path},          {"score", score.mean},
              {"standard_error", score.standard_error}, {"falls", score.failures},
              {"starts", score.values.size()},          {"distances", distances}};
  if (std::string note = episode_note(entrants_[index].physics); !note.empty())
    facts.push_back({"episode", std::move(note)});
  if (const auto lead = difference(index)) {
    facts.insert(facts.end(), {{"difference", lead->mean},
                               {"difference_error", lead->standard_error},
                               {"ahead", starts_ahead(*lead)}});
  }
  if (std::string remark = remark_on_record(entrants_[index], score); !remark.empty()) {
    facts.push_back({"remark", std::move(remark)});
  }
  return facts;
}

Facts ScoreSheet::facts() const {
  std::vector<Facts> walkers(entrants_.size());
  for (std::size_t i = 0; i < walkers.size(); ++i) walkers[i] = facts_of(i);
  Facts facts = walkers[0];
  if (walkers.size() > 1) facts.push_back({"walkers", walkers});
  return facts;
}

std::string ScoreSheet::remarks() const {
  std::string text;
  for (std::size_t i = 0; i < entrants_.size(); ++i) {
    const std::string remark = remark_on_record(entrants_[i], scores_[i]);
    if (!remark.empty()) text += remark + '\n';
  }
  return text;
}

std::string steps_csv(const Recording& recording, const Body& body) {
  const SensorLayout at(body);
  const std::vector<std::string> names = sensor_names(body);
  const auto further = [&](const auto& inputs) {
    const bool has_any = std::ssize(recording.frames[0].sensors) > at.contact;
    return has_any ? fmt::format(",{}", fmt::join(std::span(inputs).subspan(at.ground), ",")) : "";
  };
  std::vector<std::size_t> solid;
  std::string text =
      fmt::format("step,time,distance,{},{}", fmt::join(std::span(names).first(at.contact), ","),
                  fmt::join(body.program_names(), ","));
  for (std::size_t node = 0; node < body.nodes.size(); ++node) {
    if (body.nodes[node].radius > 0) text += ',' + names[at.contact + solid.emplace_back(node)];
  }
  text += further(names) + '\n';
  for (const Frame& frame : recording.frames) {
    text += fmt::format("{},{},{},{},{}", frame.step, frame.time, frame.positions[0].x,
                        fmt::join(std::span(frame.sensors).first(at.contact), ","),
                        fmt::join(frame.outputs, ","));
    for (const std::size_t node : solid) text += frame.contacts[node] ? ",1" : ",0";
    text += further(frame.sensors) + '\n';
  }
  return text;
}

}  // namespace strider
