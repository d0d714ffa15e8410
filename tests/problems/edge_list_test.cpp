#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

TEST(EdgeList, ATriangleReadsAlikeInEveryForm) {
  const Scratch scratch;
  for (const char* text :
       {"1 2\n2 3\n3 1\n", "# Nodes: 3 Edges: 3\n1\t2\n2\t3\n3\t1\n", "3 3\n1 2\n2 3\n3 1\n",
        "u,v\n1,2\n2,3\n3,1\n", "Weight,Source,Target\n0.5,1,2\n7,2,3\n1,3,1\n",
        "1 2 {'weight': 4}\n2 3 {'weight': 4}\n3 1 {'weight': 4}\n", "1;2;0,5\n2;3;1\n3;1;2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 3\n2 1\n3 1\n3 2\n"}) {
    const Finished run = solve("color " + scratch.write("g", text));
    EXPECT_EQ(run.number("value"), 3) << text;
    EXPECT_EQ(run.json("vertices"), R"(["1","2","3"])") << text;
  }
}

TEST(EdgeList, IsAnsweredAndCheckedByName) {
  const Scratch scratch;
  const std::string file = scratch.write("g", "c,\"Art, fine\"\n\"Art, fine\",=1+1\nAlone\n");
  EXPECT_EQ(solve("color " + file + " --solution " + scratch / "best.csv").number("value"), 2);
  EXPECT_THAT(read(scratch / "best.csv"),
              testing::MatchesRegex("vertex,colour\nc,.\n\"Art, fine\",.\n'=1\\+1,.\nAlone,.\n"));
  EXPECT_EQ(run_strider({"check", "color", file, scratch / "best.csv", "--json"}).number("value"),
            2);
  const std::string clash =
      scratch.write("clash", "vertex,colour\nAlone,1\n=1+1,2\nc,1\n\"Art, fine\",1\n");
  EXPECT_THAT(run_strider({"check", "color", file, clash}).err,
              HasSubstr(R"("c" and "Art, fine" are neighbours)"));
}

TEST(EdgeList, WhatMayBeSomethingElseIsRefused) {
  const Scratch scratch;
  for (const auto& [text, message] : {std::pair("one,other\nA,B\nB,C\n", "--set header="),
                                      {"3 2\n1 2\n2 3\n", "--set header="},
                                      {"0,1,0,1\n1,0,1,0\n0,1,0,1\n1,0,1,0\n", "two vertices"},
                                      {"0,1,1\n1,0,1\n1,1,0\n", "two vertices"},
                                      {"A B C\nB A C\nC A B\n", "two vertices"}})
    expect_refusal(solve("color " + scratch.write("g", text)), message);
  EXPECT_EQ(
      solve("color " + scratch.write("g", "one,other\nA,B\nB,C\n") + " header=1").json("vertices"),
      R"(["A","B","C"])");
  EXPECT_THAT(solve("color " + scratch.write("g", "Art,B\nB,C\nC,art\n")).json("doubts"),
              HasSubstr("spell them alike"));
}

}  // namespace
}  // namespace strider::test
