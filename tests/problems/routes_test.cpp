// Matrices, one-way distances and open paths, against enumeration.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "gp/search/check_moves.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

struct Legs {
  Legs(int count, bool is_directed, Rng rng) : lengths(count, std::vector<double>(count)) {
    for (int a = 0; a < count; ++a) {
      for (int b = 0; b < a; ++b) {
        lengths[a][b] = rng.below(200) / 4.0;
        lengths[b][a] = is_directed ? rng.below(200) / 4.0 : lengths[a][b];
      }
    }
  }

  [[nodiscard]] std::string csv() const {
    std::string text = "from";
    for (std::size_t i = 0; i < lengths.size(); ++i) text += fmt::format(",s{}", i);
    for (std::size_t i = 0; i < lengths.size(); ++i)
      text += fmt::format("\ns{},{}", i, fmt::join(lengths[i], ","));
    return text + '\n';
  }

  [[nodiscard]] double length(const std::vector<double>& order, bool is_open) const {
    const auto leg = [&](double a, double b) {
      return lengths[static_cast<int>(a)][static_cast<int>(b)];
    };
    double total = is_open ? 0 : leg(order.back(), order.front());
    for (std::size_t i = 1; i < order.size(); ++i) total += leg(order[i - 1], order[i]);
    return total;
  }

  /// An end of -1 is free.
  [[nodiscard]] double shortest(bool is_open, int first, int last) const {
    std::vector<double> order(lengths.size());
    std::ranges::iota(order, 0);
    double best = no_cost;
    do {
      if ((first < 0 || order.front() == first) && (last < 0 || order.back() == last))
        best = std::min(best, length(order, is_open));
    } while (std::ranges::next_permutation(order).found);
    return best;
  }

  std::vector<std::vector<double>> lengths;
};

TEST(Routes, AreAsShortAsEnumerationFinds) {
  const Scratch scratch;
  for (const bool is_directed : {false, true}) {
    for (const int count : {2, 3, 7}) {
      const Legs legs(count, is_directed, Rng(count));
      const std::string file = scratch.write("legs.csv", legs.csv());
      for (const auto& [settings, is_open, first, last] : {std::tuple("first=s1", false, 1, -1),
                                                           {"open=true", true, -1, -1},
                                                           {"open=true first=2", true, 1, -1},
                                                           {"last=s0", true, -1, 0},
                                                           {"first=s1 last=s0", true, 1, 0}}) {
        SCOPED_TRACE(legs.csv() + settings);
        const Finished run = solve(fmt::format("tsp {} {} --evaluations 5000", file, settings));
        const std::vector<double> order = run.numbers("solution");
        EXPECT_EQ(run.number("value"), legs.shortest(is_open, first, last));
        EXPECT_EQ(run.number("value"), legs.length(order, is_open));
        EXPECT_TRUE((first < 0 || order.front() == first) && (last < 0 || order.back() == last));
      }
    }
  }
}

TEST(Routes, EveryKindOfEngineKeepsToOneWayDistances) {
  const Scratch scratch;
  const Legs legs(30, true, Rng(1));
  const std::string file = scratch.write("legs.csv", legs.csv());
  Rng rng(1);
  EXPECT_EQ(check_moves(*load("tsp", file, {"last=s3"}), 300, rng), std::nullopt);
  for (const char* engine :
       {"anneal", "tabu", "metropolis", "ils", "ga", "ga cross=order", "memetic"}) {
    const Finished run = solve(
        fmt::format("tsp {} last=s3 start=random --evaluations 3000 --engine {}", file, engine));
    EXPECT_EQ(run.number("value"), legs.length(run.numbers("solution"), true)) << engine;
    EXPECT_EQ(run.numbers("solution").back(), 3) << engine;
  }
}

TEST(Routes, AMatrixReadsAlikeInEveryForm) {
  const Scratch scratch;
  for (const char* text :
       {",A,B,C,D\nA,0,1.5,9,4\nB,1.5,0,2,8\nC,9,2,0,3\nD,4,8,3,0\n",
        ";A;B;C;D\nB;1,5;-;2;8\nA;-;1,5;9;4\nD;4;8;3;-\nC;9;2;-;3\n",
        "A,B,C,D\n0,1.5,9,4\n1.5,0,2,8\n9,2,0,3\n4,8,3,0\n",
        "A,0,1.5,9,4\nB,1.5,0,2,8\nC,9,2,0,3\nD,4,8,3,0\n",
        ",A,B,C,D\nA,0,,,\nB,1.5,0,,\nC,9,2,0,\nD,4,8,3,0\n",
        "0 1.5 9 4\n1.5 0 2 8\n9 2 0 3\n4 8 3 0\n", "4\n0 1.5 9 4\n1.5 0 2 8\n9 2 0 3\n4 8 3 0\n",
        ("DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\n"
         "EDGE_WEIGHT_SECTION\n1.5 9 4 2 8 3\n")}) {
    EXPECT_EQ(solve("tsp " + scratch.write("m", text) + " --evaluations 500").number("value"), 10.5)
        << text;
  }
  expect_refusal(solve("tsp " + scratch.write("m", ",A,B,C\nA,0,1,2\nb,1,0,3\nD,2,3,0\n")),
                 "m:4: no column of the matrix is called \"D\"");
  expect_refusal(solve("tsp " + scratch.write("m", ",A,B,C\nA,0,1,2\nB,1,0,\nC,2,3,0\n")),
                 "m:3: row 3, column 4");
}

TEST(Routes, OneTinyLegIsNoReasonToRefuse) {
  const Scratch scratch;
  Legs legs(7, true, Rng(1));
  legs.lengths[0][1] = 1.234e-9;
  EXPECT_NEAR(
      solve("tsp " + scratch.write("m", legs.csv()) + " --evaluations 5000").number("value"),
      legs.shortest(false, -1, -1), 1e-6);
}

TEST(Routes, RoadsMayLeadOneWay) {
  const Scratch scratch;
  const std::string file = scratch.write("roads.csv", "from,to,distance\nA,B,1\nB,C,2\nC,A,9\n");
  EXPECT_EQ(solve("tsp " + file + " open=true first=C --evaluations 99").number("value"), 3);
  EXPECT_EQ(
      solve("tsp " + file + " open=true first=C one_way=true --evaluations 99").number("value"),
      10);
  expect_refusal(solve("tsp " + file + " first=Z"), "no stops are called \"Z\"");
}

TEST(Routes, AreSavedByNameAsCsvAndGeoJson) {
  const Scratch scratch;
  const std::string stops = scratch.write(
      "stops.csv", "name,place\n=Far,\"0, 12.5\"\nHome,\"0, 10\"\n\"Mid, West\",\"0, 11\"\n");
  const std::string path = "tsp " + stops + " columns=-,lat+lon first=Home open=true";
  EXPECT_EQ(solve(path + " --evaluations 99 --solution " + scratch / "path.csv").json("stops"),
            R"(["Home","Mid, West","=Far"])");
  // A degree on the equator is 111.1951 km.
  EXPECT_EQ(read(scratch / "path.csv"),
            "stop,number,name,lat,lon,leg,total\n1,2,Home,0,10,0,0\n"
            "2,3,\"Mid, West\",0,11,111.1951,111.1951\n3,1,'=Far,0,12.5,166.7926,277.9877\n");
  EXPECT_EQ(solve(path + " --evaluations 1 --from " + scratch / "path.csv").number("value"),
            277.9877);
  ASSERT_EQ(solve(path + " --evaluations 99 --solution " + scratch / "path.geojson").status, 0);
  const Finished map{0, read(scratch / "path.geojson"), ""};
  EXPECT_EQ(map.json("features/0/geometry/coordinates"), "[[10.0,0.0],[11.0,0.0],[12.5,0.0]]");
  EXPECT_EQ(map.text("features/3/properties/name"), "=Far");
  expect_refusal(solve("tsp random:9 --solution " + scratch / "x.geojson"), "needs latitudes");
}

}  // namespace
}  // namespace strider::test
