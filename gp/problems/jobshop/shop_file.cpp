#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gp/core/text.hpp"
#include "gp/problems/jobshop/shop.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

std::vector<std::string_view> words_of(std::string_view line) { return split(line, " \t"); }

/// Reads one instance, from the line after its sizes.
class ShopReader {
 public:
  ShopReader(const Source& source, Scanner& scanner, std::span<const std::string_view> sizes)
      : source_(source), scanner_(scanner) {
    shop_.jobs = static_cast<std::int32_t>(
        read_integer(source, sizes[0], {1, Shop::most_jobs}, "a number of jobs"));
    shop_.machines = static_cast<std::int32_t>(read_integer(
        source, sizes[1], {1, Shop::most_operations / shop_.jobs}, "a number of machines"));
    shop_.operations.resize(shop_.size());
    last_visitor_.resize(shop_.machines, -1);
    scanner.skip_comments('#');
    const std::string heading = lower_case(scanner.peek());
    if (heading == "processing") scanner.fail_ahead("flow shops are not supported");
    if (sizes.size() == 3 && heading != "times")
      source.fail(sizes[2], "a third number marks a flexible job shop, which is not supported");
  }

  Shop read() && {
    // Copies of Taillard's instances may lack the two headings.
    if (accept_heading("times") ||
        std::ssize(words_of(Scanner(scanner_).next_line())) == shop_.machines) {
      for_each_operation([&](std::int32_t i) { read_duration(i); });
      accept_heading("machines");
      for_each_operation([&](std::int32_t i) { read_machine(i, 1); });
    } else {
      for_each_operation([&](std::int32_t i) {
        read_machine(i, 0);
        read_duration(i);
      });
      // The other layout ends in a machine, and only one is left for that place.
      if (scanner_.bytes_left() == 0) shop_.doubts = doubts_about_last_number(source_);
    }
    return std::move(shop_);
  }

 private:
  bool accept_heading(std::string_view heading) {
    return lower_case(scanner_.peek()) == heading && scanner_.accept(scanner_.peek());
  }

  /// A job has a line.
  void for_each_operation(const auto& read) {
    for (std::int32_t job = 0; job < shop_.jobs; ++job) {
      scanner_.skip_comments('#');
      if (scanner_.at_end()) {
        scanner_.fail_ahead(
            fmt::format("the file is cut short: job {} of {} should follow", job + 1, shop_.jobs));
      }
      for (std::int32_t step = 0; step < shop_.machines; ++step) {
        if (step > 0) scanner_.require_on_line("the job's next operation");
        read(job * shop_.machines + step);
      }
      scanner_.require_line_end("the job's last operation");
    }
  }

  void read_machine(std::int32_t i, int first) {
    const auto machine = static_cast<std::int32_t>(
        scanner_.integer({first, shop_.machines - 1 + first}, "a machine") - first);
    const std::int32_t job = i / shop_.machines;
    if (std::exchange(last_visitor_[machine], job) == job)
      scanner_.fail("the job has been to this machine; recirculation is not supported");
    shop_.operations[i].machine = machine;
  }

  void read_duration(std::int32_t i) {
    shop_.operations[i].duration =
        static_cast<Time>(scanner_.integer({0, Shop::longest}, "a time"));
    total_ += shop_.operations[i].duration;
    if (total_ > Shop::longest)
      scanner_.fail(fmt::format("the times add up to more than the limit of {}", Shop::longest));
  }

  const Source& source_;
  Scanner& scanner_;
  Shop shop_;
  std::vector<std::int32_t> last_visitor_;
  Time total_ = 0;
};

struct Entry {
  std::string name;  ///< from a line "instance NAME", or else its number
  Shop shop;
};

/// Lines that are not all numbers are prose, and may stand between instances.
std::vector<Entry> read_entries(const Source& source) {
  constexpr std::size_t most_instances = 1000;
  std::vector<Entry> entries;
  std::string name;
  for (Scanner scanner(source); !scanner.at_end();) {
    std::vector<std::string_view> words = words_of(scanner.next_line());
    if (std::ranges::all_of(words, [](auto word) { return parse_real(word).has_value(); })) {
      if (words.size() < 2 || words.size() > 6)
        scanner.fail("expected the numbers of jobs and machines, or the end of the file");
      if (entries.size() == most_instances)
        scanner.fail(fmt::format("a file holds at most {} instances", most_instances));
      if (name.empty()) name = std::to_string(entries.size() + 1);
      entries.push_back({std::exchange(name, {}), ShopReader(source, scanner, words).read()});
    }
    std::erase(words, "#");
    if (words.size() == 2 && words[0] == "instance") name = words[1];
  }
  if (entries.empty()) source.fail(0, "found no line with the numbers of jobs and machines");
  return entries;
}

}  // namespace

Shop Shop::read(const Source& source, std::string_view pick) {
  std::vector<Entry> entries = read_entries(source);
  if (pick.empty() && entries.size() == 1) return std::move(entries[0].shop);
  std::vector<std::string> names;
  for (Entry& entry : entries) {
    names.push_back(in_quotes(entry.name));
    if (pick == entry.name || pick == std::to_string(names.size())) return std::move(entry.shop);
  }
  const std::string choices = fmt::format(
      "choose one with --set pick=NAME, or by its number from 1: {}", join(names, ", "));
  source.fail(0, pick.empty() ? fmt::format("it has {} instances; {}", names.size(), choices)
                              : fmt::format("it has no instance {}; {}", in_quotes(pick), choices));
}

}  // namespace strider
