// Runs the commands that the manual shows, in order, with small budgets.

#include <regex>

#include "gp/core/text.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

/// `briefly PROGRAM ARGUMENTS` cuts a search short and draws a picture in place of a window. An
/// instance file of the reader's own becomes a random instance.
constexpr std::string_view shell_functions = R"(
briefly() {
  local program=$1 words=() word
  shift
  for word; do [[ $word == --watch || $word == --window ]] || words+=("$word"); done
  if [[ $1 =~ ^(solve|check|compare)$ && $2 != command ]]; then
    for ((i = 2; i < $#; ++i)); do
      [[ ${words[i]} == -* || ($1 == check && $i == 3) ]] && break
      [[ ${words[i]} =~ (\.[a-z]+|^[a-z]+[0-9]+)$ && ! -e ${words[i]} ]] && words[i]=random:$((20 + i))
    done
  fi
  case $1 in
    evolve | solve | resume) words+=(--generations 1) ;;
    compare) words+=(--evaluations 100 --runs 2) ;;
    replay | breed | film) [[ $* == *--out* ]] || words+=(--out window.png) ;;
  esac
  "$program" "${words[@]}"
}
for name in strider cartpole knapsack; do
  eval "$name() { briefly \"\$0/$name\" \"\$@\"; }; build/$name() { $name \"\$@\"; }"
done
scripts/run() { strider "$@"; }
)";

Words pages() {
  Words found{"README.md", "walkers/README.md"};
  for (const auto& file : fs::recursive_directory_iterator(source_path("docs"))) {
    if (file.path().extension() == ".md") found.push_back(fs::relative(file, source_path("")));
  }
  std::ranges::sort(found);
  return found;
}

/// Those in blocks, and those that are a paragraph. One with a word in capitals is only a pattern.
Words commands_of(const std::string& text) {
  static const std::regex command(
      R"((?:\$ |`)?((?:(?:build/)?(?:strider|cartpole|knapsack)|scripts/run) [a-z][^`]*?)`?(?: +# .*)?)");
  static const std::regex pattern(R"(\b(PROBLEM|INPUT|FILE|DIR|NAME)\b)");
  Words commands;
  bool in_block = false;
  for (const std::string_view view : split(text, "\n")) {
    const std::string line(view);
    in_block ^= line.starts_with("```");
    std::smatch match;
    if ((in_block || line.starts_with('`')) && std::regex_match(line, match, command) &&
        !std::regex_search(line, pattern)) {
      commands.push_back(match[1]);
    }
  }
  return commands;
}

class Manual : public testing::TestWithParam<std::string> {};

TEST_P(Manual, ItsCommandsRun) {
  const Scratch folder;
  const std::string text = read(source_path(GetParam()));
  folder.write("items.txt", read(source_path("examples/knapsack/items.txt")));
  folder.write("mixes.csv",
               "strength,cement,water\n30,300,180\n42,380,170\n25,260,190\n"
               "51,450,160\n36,340,175\n");
  for (const char* name : {"a.txt", "b.txt", "c.txt"})
    folder.write(name, read(source_path("walkers/hopper.txt")));
  for (const auto& [fence, name] :
       {std::pair("```toml", "space.toml"), {"```python", "objective.py"}}) {
    if (!text.contains(name) || !text.contains(fence)) continue;
    const std::size_t begin = text.find('\n', text.find(fence));
    folder.write(name, text.substr(begin, text.find("```", begin) - begin));
  }
  if (text.contains("runs/one"))
    run_strider({"evolve", "--generations", "40", "--seed", "1", "--out", folder / "runs/one"});
  for (const std::string& command : commands_of(text)) {
    const Finished finished =
        run_program({"env", "-C", folder / "", "bash", "-c", std::string(shell_functions) + command,
                     fs::path(command_path()).parent_path()});
    EXPECT_EQ(finished.status, 0) << command << '\n' << finished.err;
  }
}

TEST_P(Manual, ItsLinksLeadSomewhere) {
  const fs::path page = source_path(GetParam());
  const std::string text = read(page);
  const std::regex link(R"(\w`?\]\(([^):#]+)[#)])");
  for (std::sregex_iterator at(text.begin(), text.end(), link), end; at != end; ++at)
    EXPECT_TRUE(exists(page.parent_path() / at->str(1))) << at->str(1);
}

INSTANTIATE_TEST_SUITE_P(Page, Manual, testing::ValuesIn(pages()), [](const auto& page) {
  return std::regex_replace(page.param, std::regex("[^a-zA-Z]"), "_");
});

TEST(ManualLesson, ItsWalkerRunsAndItsExperimentIsSignificant) {
  const Scratch scratch;
  const std::string text = read(source_path("docs/classroom.md"));
  const std::size_t begin = text.find("angle =");
  const std::string walker =
      scratch.write("mine.txt", text.substr(begin, text.find("```", begin) - begin));
  EXPECT_GT(run_strider({"score", walker, "--starts", "16", "--json"}).number("score"), 2);

  const Words commands = commands_of(text);
  const auto words = split(
      *std::ranges::find_if(
          commands, [](const std::string& command) { return command.contains("compare walker"); }),
      " ");
  EXPECT_LT(run_strider(Words(words.begin() + 1, words.end()) + Words{"--json"})
                .number("results/1/p_value"),
            0.01);
}

TEST(ManualCommands, AreFoundInBlocksAndParagraphs) {
  EXPECT_EQ(commands_of("strider is a tool\n```sh\nscripts/run list   # all\nstrider list NAME\n"
                        "$ strider score a.txt\n```\n`strider evolve`\n`strider list` shows\n"),
            (Words{"scripts/run list", "strider score a.txt", "strider evolve"}));
}

}  // namespace
}  // namespace strider::test
