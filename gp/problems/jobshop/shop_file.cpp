#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/jobshop/shop.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

using Layout = FlexibleShop::Layout;

constexpr std::int32_t most_choices = 1000;  // of machines, for one operation

std::vector<std::string_view> words_of(std::string_view line) { return split(line, " \t"); }

/// Reads one instance in one layout, from the line after its sizes. A job has a line.
class ShopReader {
 public:
  ShopReader(const Source& source, const Scanner& scanner, std::span<const std::string_view> sizes)
      : scanner(scanner), source_(&source) {
    Shop& shop = instance.quickest;
    shop.jobs = static_cast<std::int32_t>(
        read_integer(source, sizes[0], {1, Shop::most_jobs}, "a number of jobs"));
    shop.machines = static_cast<std::int32_t>(read_integer(
        source, sizes[1], {1, Shop::most_operations / shop.jobs}, "a number of machines"));
  }

  void read(Layout layout) {
    if (layout == Layout::taillard) return read_taillard();
    for_each_job([&](std::int32_t job) {
      layout == Layout::flexible ? read_choices(job) : read_route(job);
    });
    if (layout == Layout::flexible) settle_choices();
    if (scanner.bytes_left() == 0) instance.doubts = doubts_about_last_number(*source_);
  }

  Scanner scanner;
  FlexibleShop instance;

 private:
  [[nodiscard]] std::int32_t machines() const { return instance.quickest.machines; }

  void accept_heading(std::string_view heading) {
    if (lower_case(scanner.peek()) == heading) scanner.word(heading);
  }

  void for_each_job(const auto& read) {
    for (std::int32_t job = 0; job < instance.quickest.jobs; ++job) {
      scanner.skip_comments('#');
      if (scanner.at_end()) {
        scanner.fail_ahead(fmt::format("the file is cut short: job {} of {} should follow", job + 1,
                                       instance.quickest.jobs));
      }
      read(job);
      scanner.require_line_end("the job's last operation");
    }
  }

  std::int32_t read_machine(std::int64_t first, std::int64_t last) {
    return static_cast<std::int32_t>(scanner.integer({first, last}, "a machine"));
  }
  Time read_time() { return static_cast<Time>(scanner.integer({0, Shop::longest}, "a time")); }

  /// `longest` is its time on its slowest machine.
  void add(Shop::Operation operation, Time longest) {
    total_ += longest;
    if (total_ > Shop::longest)
      scanner.fail(fmt::format("the times add up to more than the limit of {}", Shop::longest));
    if (instance.quickest.size() == Shop::most_operations)
      scanner.fail(fmt::format("more than the limit of {} operations", Shop::most_operations));
    instance.quickest.operations.push_back(operation);
  }

  /// Copies of his instances may lack the two headings.
  void read_taillard() {
    const auto for_each_operation = [&](const char* heading, const auto& read) {
      accept_heading(heading);
      for_each_job([&](std::int32_t job) {
        for (std::int32_t step = 0; step < machines(); ++step) {
          if (step > 0) scanner.require_on_line("the job's next operation");
          read(job, job * machines() + step);
        }
      });
    };
    for_each_operation("times", [&](std::int32_t job, std::int32_t /*i*/) {
      const Time duration = read_time();
      add({0, duration, job}, duration);
    });
    std::vector<std::int32_t> last_visitor(machines(), -1);
    for_each_operation("machines", [&](std::int32_t job, std::int32_t i) {
      const std::int32_t machine = instance.quickest.operations[i].machine =
          read_machine(1, machines()) - 1;
      if (std::exchange(last_visitor[machine], job) == job)
        scanner.fail("the job has been to this machine; only the standard layout lets it return");
    });
  }

  void read_route(std::int32_t job) {
    const std::int32_t earlier = instance.quickest.size();
    do {
      const std::int32_t machine = read_machine(0, machines() - 1);
      scanner.require_on_line("the operation's time");
      const Time duration = read_time();
      add({machine, duration, job}, duration);
    } while (!scanner.at_line_end());
    const bool is_first_short_job =
        earlier == job * machines() && instance.quickest.size() < earlier + machines();
    if (scanner.bytes_left() == 0 && is_first_short_job)
      scanner.fail_ahead("the file is cut short within a job; if it is whole, add a line end");
  }

  /// The number of operations, and for each the number of its machines, with a time for each.
  void read_choices(std::int32_t job) {
    for (auto steps = scanner.integer({1, Shop::most_operations}, "a number of operations");
         steps > 0; --steps) {
      std::vector<Shop::Operation>& choices = instance.choices.emplace_back();
      for (auto left = scanner.integer_on_line({1, std::min(machines(), most_choices)},
                                               "a number of machines");
           left > 0; --left) {
        scanner.require_on_line("a machine");
        const std::int32_t machine = read_machine(0, machines());
        lowest_ = std::min(lowest_, machine);
        highest_ = std::max(highest_, machine);
        if (highest_ - lowest_ == machines())
          scanner.fail(
              fmt::format("{0} machines cannot have the numbers from 0 to {0}", machines()));
        if (std::ranges::contains(choices, machine, &Shop::Operation::machine))
          scanner.fail("the operation lists this machine twice");
        scanner.require_on_line("the operation's time");
        choices.push_back({machine, read_time(), job});
      }
      add({}, std::ranges::max(choices, {}, &Shop::Operation::duration).duration);
    }
  }

  void settle_choices() {
    instance.first_machine = lowest_;
    for (std::size_t i = 0; std::vector<Shop::Operation>& choices : instance.choices) {
      for (Shop::Operation& choice : choices) choice.machine -= instance.first_machine;
      instance.quickest.operations[i++] = std::ranges::min(choices, {}, &Shop::Operation::duration);
    }
  }

  const Source* source_;
  Time total_ = 0;
  std::int32_t lowest_ = 1;  ///< of the machines' numbers in a flexible file
  std::int32_t highest_ = 0;
};

/// Tries each layout. If none fits, the error is that of the one that read furthest.
ShopReader read_any_layout(const ShopReader& start, std::span<const std::string_view> sizes) {
  std::vector<ShopReader> fitting;
  std::exception_ptr error;
  std::size_t least_left = SIZE_MAX;
  for (const Layout layout : {Layout::standard, Layout::taillard, Layout::flexible}) {
    if (sizes.size() == 3 && layout == Layout::standard) continue;  // a mean number of choices
    ShopReader reader = start;
    try {
      reader.read(layout);
      if (layout != Layout::flexible && reader.instance.quickest.is_classic()) return reader;
      fitting.push_back(std::move(reader));
    } catch (const InputError&) {
      if (reader.scanner.bytes_left() >= least_left) continue;
      least_left = reader.scanner.bytes_left();
      error = std::current_exception();
    }
  }
  // Taillard's times may pass for short jobs, where his machines are damaged.
  if (fitting.empty() || fitting[0].scanner.bytes_left() > least_left)
    std::rethrow_exception(error);
  if (fitting.size() > 1)
    start.scanner.fail_ahead(
        "these lines fit two layouts; add --set layout=standard or --set layout=flexible");
  return std::move(fitting[0]);
}

FlexibleShop read_shop(const Source& source, Scanner& scanner,
                       std::span<const std::string_view> sizes, Layout layout) {
  scanner.skip_comments('#');
  const std::string heading = lower_case(scanner.peek());
  if (heading == "processing") scanner.fail_ahead("flow shops are not supported");
  if (heading == "times") layout = Layout::taillard;
  ShopReader reader(source, scanner, sizes);
  if (layout == Layout::automatic) {
    reader = read_any_layout(reader, sizes);
  } else {
    reader.read(layout);
  }
  scanner = reader.scanner;
  return std::move(reader.instance);
}

struct Entry {
  std::string name;  ///< from a line "instance NAME", or else its number
  FlexibleShop shop;
};

/// Lines that are not all numbers are prose, and may stand between instances.
std::vector<Entry> read_entries(const Source& source, Layout layout) {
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
      entries.push_back({std::exchange(name, {}), read_shop(source, scanner, words, layout)});
    }
    std::erase(words, "#");
    if (words.size() == 2 && words[0] == "instance") name = words[1];
  }
  if (entries.empty()) source.fail(0, "found no line with the numbers of jobs and machines");
  return entries;
}

}  // namespace

FlexibleShop FlexibleShop::read(const Source& source, std::string_view pick, Layout layout) {
  std::vector<Entry> entries = read_entries(source, layout);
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
