#include "gp/problems/command/answers.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gp/core/archive.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

using Json = nlohmann::ordered_json;

std::optional<Answer> answer_in(const Json& object) {
  if (!object.is_object() || object.contains("cost") == object.contains("costs"))
    return std::nullopt;
  const Json& costs = object[object.contains("cost") ? "cost" : "costs"];
  if (costs.is_array() != object.contains("costs") || costs.is_object() || costs.empty())
    return std::nullopt;
  Answer answer;
  for (const Json& cost : costs) {  // a number is a list of itself
    if (!cost.is_number()) return std::nullopt;
    answer.costs.push_back(cost.get<double>());
  }
  if (!object.contains("violation")) return answer;
  if (!object["violation"].is_number()) return std::nullopt;
  answer.violation = object["violation"].get<double>();
  return answer;
}

}  // namespace

std::optional<Answer> Answer::parse(const std::string& line) {
  if (const auto cost = parse_real(line)) return Answer{{*cost}};
  return answer_in(Json::parse(line, nullptr, false));
}

AnswerLog::Claim::Claim(AnswerLog& log, const std::string& question)
    : log_(log), hash_(hash_bytes(question)) {
  std::unique_lock lock(log.mutex_);
  log.released_.wait(lock, [&] { return log.claimed_.insert(hash_).second; });
}

AnswerLog::Claim::~Claim() {
  const std::scoped_lock lock(log_.mutex_);
  log_.claimed_.erase(hash_);
  log_.released_.notify_all();
}

void AnswerLog::keep_in(const std::filesystem::path& file) {
  const std::scoped_lock lock(mutex_);
  path_ = file;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    ends_in_mid_line_ = lines.eof();
    // A crash may have cut a line short.
    const Json entry = Json::parse(line, nullptr, false);
    if (entry.is_object() && entry.contains("variables"))
      remember(entry["variables"].dump() + '\n', answer_in(entry).value_or(Answer()));
  }
  if (failures_ == count_) by_hash_.clear();  // the program itself was broken, and may be mended
}

std::optional<Answer> AnswerLog::find(const std::string& question) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_hash_.find(hash_bytes(question));
  return found == by_hash_.end() ? std::nullopt : std::optional(found->second);
}

void AnswerLog::add(const std::string& question, const Answer& answer, const std::string& failure) {
  Json entry{{"variables", Json::parse(question)}};
  if (answer.costs.empty()) entry["failure"] = failure;
  if (answer.costs.size() == 1) entry["cost"] = answer.costs[0];
  if (answer.costs.size() > 1) entry["costs"] = answer.costs;
  if (answer.violation > 0) entry["violation"] = answer.violation;
  const std::scoped_lock lock(mutex_);
  if (!path_.empty()) {
    unwritten_.push_back(entry.dump(-1, ' ', false, Json::error_handler_t::replace));
    write_lines();
  }
  if (count_ >= most_answers)
    throw std::runtime_error(fmt::format("the limit of {} evaluations is reached", most_answers));
  remember(question, answer);
}

void AnswerLog::write_lines() {
  const bool has_warned = unwritten_.size() > 1;
  if (!file_.is_open()) file_.open(path_, std::ios::app);
  for (; !unwritten_.empty(); unwritten_.pop_front()) {
    file_ << (ends_in_mid_line_ ? "\n" : "") << unwritten_.front() << '\n' << std::flush;
    ends_in_mid_line_ = !file_;
    if (file_) continue;
    if (!has_warned) {
      print_notice(fmt::format("cannot write {}: {}. The search goes on, and tries again.\n",
                               path_.string(), std::generic_category().message(errno)));
    }
    file_.close();
    return;
  }
}

/// A question comes twice only if a broken program has been mended, so the later answer counts.
void AnswerLog::remember(const std::string& question, const Answer& answer) {
  ++count_;
  failures_ += answer.costs.empty() ? 1 : 0;
  by_hash_.insert_or_assign(hash_bytes(question), answer);
}

std::uint64_t AnswerLog::count() const {
  const std::scoped_lock lock(mutex_);
  return count_;
}

std::uint64_t AnswerLog::failures() const {
  const std::scoped_lock lock(mutex_);
  return failures_;
}

}  // namespace strider
