// strider as a stranger gets it: installed, as a Debian package, and from a git URL.

#include <fmt/format.h>

#include <regex>

#include "gp/core/text.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

namespace fs = std::filesystem;

const std::string build_folder = fs::path(command_path()).parent_path();

std::string output_of(const Words& command) {
  const Finished finished = run_program(command);
  if (finished.status != 0)
    throw std::runtime_error(join(command, " ") + " failed:\n" + finished.out + finished.err);
  return finished.out;
}

void build_project(const std::string& source, const std::string& build, const Words& settings,
                   const Words& targets = {"all"}) {
  output_of(Words{STRIDER_CMAKE, "-G", "Ninja", "-S", source, "-B", build,
                  "-DCMAKE_BUILD_TYPE=None",
                  std::string("-DCMAKE_CXX_COMPILER=") + STRIDER_COMPILER} +
            settings);
  output_of(Words{STRIDER_CMAKE, "--build", build, "--target"} + targets);
}

/// Uses the command in an empty folder, with nothing of the checkout at hand.
void expect_evolves_a_walker(const std::string& command) {
  const Scratch elsewhere;
  const auto run = [&](const Words& arguments) {
    return run_program(Words{"env", "-C", elsewhere / "", command} + arguments + Words{"--json"});
  };
  const double bundled = run({"score", "sprinter"}).number("score");
  EXPECT_EQ(bundled,
            run_strider({"score", source_path("walkers/sprinter.txt"), "--json"}).number("score"));
  const double evolved = run({"evolve", "--generations", "2", "--out", "mine"}).number("value");
  EXPECT_EQ(run({"score", "mine"}).number("score"), evolved);
}

void expect_packs_a_knapsack(const std::string& program) {
  const Scratch scratch;
  const std::string items = scratch.write("items.txt", "3 10\n7 6\n5 5\n4 5\n");
  EXPECT_EQ(run_program({program, "solve", "knapsack", items, "--target", "9", "--json"})
                .numbers("solution"),
            (std::vector<double>{0, 1, 1}));
}

class Installed : public testing::Test {
 protected:
  /// Moved after the install, since nothing may depend on the place.
  Installed() {
    output_of({STRIDER_CMAKE, "--install", build_folder, "--prefix", scratch / "first"});
    fs::rename(scratch / "first", prefix);
  }

  Scratch scratch;
  std::string prefix = scratch / "my prefix";
};

TEST_F(Installed, TheCommandRunsAnywhere) {
  expect_evolves_a_walker(prefix + "/bin/strider");
  EXPECT_THAT(output_of({prefix + "/bin/strider", "--version"}), HasSubstr("strider 0."));
}

TEST_F(Installed, AnExampleBuildsWithoutBox2dAndSfml) {
  build_project(prefix + "/share/doc/strider/examples/knapsack", scratch / "build",
                {"-DCMAKE_PREFIX_PATH=" + prefix, "-DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON",
                 "-DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON"});
  expect_packs_a_knapsack(scratch / "build/knapsack");
  const std::string libraries = lower_case(output_of({"ldd", scratch / "build/knapsack"}));
  EXPECT_THAT(libraries, testing::Not(testing::ContainsRegex("box2d|sfml")));
}

TEST_F(Installed, AProgramLinksTheWalkerAndItsPictures) {
  scratch.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 4.4)
    project(user LANGUAGES CXX)
    find_package(strider 0.1 REQUIRED COMPONENTS gp sim render)
    add_executable(user user.cpp)
    target_link_libraries(user strider::sim strider::render strider::untimed_box2d))");
  scratch.write("user.cpp", R"(#include <render/window.hpp>
    #include <sim/entrant.hpp>
    int main() {
      (void)strider::window_obstacle();
      return strider::load_entrant("sprinter", {}).record(0).frames.size() > 100 ? 0 : 1;
    })");
  build_project(scratch / "", scratch / "build", {"-DCMAKE_PREFIX_PATH=" + prefix});
  EXPECT_EQ(run_program({scratch / "build/user"}).status, 0);
}

TEST_F(Installed, ItsHeadersAreThoseThatTheManualNames) {
  const std::regex name(R"([`<]((gp|sim|render)/[a-z_/]+\.hpp))");
  std::string program;
  for (const char* page : {"library", "report", "engines", "tutorial-knapsack"}) {
    const std::string text = read(source_path(std::string("docs/") + page + ".md"));
    for (std::sregex_iterator at(text.begin(), text.end(), name), end; at != end; ++at)
      program += "#include <" + at->str(1) + ">\n";
  }
  ASSERT_THAT(program, HasSubstr("gp/search/check_moves.hpp"));
  output_of({STRIDER_COMPILER, "-std=c++23", "-M", "-I" + prefix + "/include/strider",
             scratch.write("all.cpp", program)});
  EXPECT_FALSE(fs::exists(prefix + "/include/strider/gp/problems/tsp"));
}

TEST_F(Installed, TheManPageHasNoFaultsAndNamesEveryCommand) {
  const Finished page = run_program(
      {"groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix + "/share/man/man1/strider.1"});
  EXPECT_EQ(page.err, "");
  for (const char* words : {"evolve", "solve PROBLEM INPUT", "--from VALUE...", "queens", "anneal"})
    EXPECT_THAT(page.out, HasSubstr(words));
}

TEST_F(Installed, BashCompletesThroughTheScript) {
  const std::string script = R"(source "$0/share/bash-completion/completions/strider"
    COMP_LINE="strider solve quee --json" COMP_POINT=18
    _strider "$0/bin/strider"
    echo "${COMPREPLY[@]}")";
  EXPECT_EQ(output_of({"bash", "-c", script, prefix}), "queens\n");
}

TEST(Package, TheDebianPackageHoldsAWorkingCommand) {
  const Scratch scratch;
  output_of({"cpack", "--config", build_folder + "/CPackConfig.cmake", "-B", scratch / "", "-D",
             "CPACK_PACKAGE_FILE_NAME=made", "-D", "CPACK_DEBIAN_FILE_NAME=made.deb"});
  EXPECT_THAT(output_of({"dpkg-deb", "--field", scratch / "made.deb", "Depends"}),
              HasSubstr("libbox2d"));
  output_of({"dpkg-deb", "--extract", scratch / "made.deb", scratch / "root"});
  expect_evolves_a_walker(scratch / "root/usr/bin/strider");
}

TEST(SlowPackage, FetchContentBuildsFromAGitUrl) {
  const Scratch scratch;
  fs::create_directory(scratch / "repository");
  for (const char* part : {"CMakeLists.txt", "cli", "cmake", "gp", "render", "sim", "walkers"})
    fs::copy(source_path(part), scratch / "repository/" + part, fs::copy_options::recursive);
  const Words git{"git", "-C", scratch / "repository", "-c", "user.name=test", "-c", "user.email="};
  output_of(git + Words{"init", "--initial-branch=main"});
  output_of(git + Words{"add", "."});
  output_of(git + Words{"commit", "--no-gpg-sign", "--message=All"});

  fs::copy(source_path("examples/knapsack/knapsack.cpp"), scratch / "");
  scratch.write("CMakeLists.txt", fmt::format(R"(cmake_minimum_required(VERSION 4.4)
    project(user LANGUAGES CXX)
    include(FetchContent)
    FetchContent_Declare(strider GIT_REPOSITORY file://{} GIT_TAG main)
    FetchContent_MakeAvailable(strider)
    add_executable(knapsack knapsack.cpp)
    target_link_libraries(knapsack PRIVATE strider::gp))",
                                              scratch / "repository"));
  const Words without_walker{"-DCMAKE_DISABLE_FIND_PACKAGE_box2d=ON",
                             "-DCMAKE_DISABLE_FIND_PACKAGE_SFML=ON"};
  build_project(scratch / "", scratch / "build", without_walker);
  expect_packs_a_knapsack(scratch / "build/knapsack");

  build_project(scratch / "", scratch / "build",
                {"-UCMAKE_DISABLE_FIND_PACKAGE_*", "-USTRIDER_WALKER", "-USTRIDER_WINDOW"},
                {"strider"});
  expect_evolves_a_walker(scratch / "build/_deps/strider-build/cli/strider");
}

/// A sound problem, with one member to a line.
const Words sound_problem{"using Solution = std::vector<int>;",
                          "Solution random(Rng&) const;",
                          "double cost(const Solution&) const;",
                          "std::string print(const Solution&) const;",
                          "Solution parse(const Source&) const;",
                          "void mutate(Solution&, Rng&) const;",
                          "struct State { using Move = int;",
                          "State(const auto&, const Solution&);",
                          "Solution solution() const; double cost() const;",
                          "Move propose(Rng&); double cost_after(Move);",
                          "void apply(Move);",
                          "};"};

TEST(Package, AMissingMemberGivesOneShortErrorThatNamesIt) {
  struct Slip {
    std::size_t line;
    std::string instead;
    std::string error;
  };
  const std::vector<Slip> slips{
      {1, "", "lacks: Solution random(Rng&) const"},
      {2, "", "lacks: double cost(const Solution&) const"},
      {3, "", "lacks: std::string print("},
      {4, "", "lacks: Solution parse("},
      {5, "void mutate(Solution&, Rng&);", "mutate must be"},
      {5, "void mutate(Solution, Rng&) const;", "mutate must be"},
      {5, "void mutate(Solution&, Rng) const;", "mutate must be"},
      {5, "void cross(Solution, const Solution&, Rng&) const;", "cross must be"},
      {5,
       "auto variations() const { return std::vector{make_mutation<Solution>(\"m\", 1, "
       "[](Solution, Rng&) {})}; }",
       "a mutation must take"},
      {5, "void finish(Solution) const;", "finish must be"},
      {5, "void suggest(Options) const;", "suggest must be"},
      {5, "double lowest_cost();", "lowest_cost must be const"},
      {1, "Solution random(Rng) const;", "random must be"},
      {10, "", "State lacks: void apply(Move)"}};
  // One compilation holds them all, since each takes seconds.
  std::string program = "#include <gp/strider.hpp>\nusing namespace strider;\n";
  for (const Slip& slip : slips) {
    Words lines = sound_problem;
    lines[slip.line] = slip.instead;
    program += fmt::format("struct P{0} {{ {1} }};\nauto e{0} = make_entry<P{0}>({{}});\n",
                           &slip - slips.data(), join(lines, " "));
  }
  const Scratch scratch;
  const Finished compiler =
      run_program({STRIDER_COMPILER, "-std=c++23", "-fsyntax-only", "-I" + source_path(""),
                   scratch.write("slips.cpp", program)});
  const auto lines = split(compiler.err, "\n");
  const auto is_error = [](std::string_view line) { return line.contains("error:"); };
  EXPECT_EQ(std::ranges::count_if(lines, is_error), slips.size()) << compiler.err;
  EXPECT_LT(lines.size(), 20 * slips.size());
  for (const Slip& slip : slips) EXPECT_THAT(compiler.err, HasSubstr(slip.error));
}

}  // namespace
}  // namespace strider::test
