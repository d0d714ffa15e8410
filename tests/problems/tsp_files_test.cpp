#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

std::unique_ptr<AnyProblem> load_tsplib(const std::string& text) {
  const Scratch scratch;
  return load("tsp", scratch.write("in", text));
}

std::string tsplib_refusal(const std::string& text) {
  return input_error([&] { load_tsplib(text); });
}

std::string with_sites(const std::string& type, int count, const std::string& rows) {
  return fmt::format("TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n{}",
                     count, type, rows);
}

std::string with_matrix(const std::string& layout, int count, const std::string& numbers) {
  return fmt::format(
      "TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {}\n"
      "EDGE_WEIGHT_SECTION\n{}\n",
      count, layout, numbers);
}

const std::string rectangle = with_sites("EUC_2D", 4, "1 0 0\n2 3 0\n3 3 4\n4 0 4\n");

TEST(TspFiles, MeasureEachTypeOfDistanceAsTsplibDefinesIt) {
  const auto distance = [](const std::string& type, const std::string& rows) {
    return cost_of(*load_tsplib(with_sites(type, 2, rows)), "1 2") / 2;
  };
  const std::string plane = "1 0 0\n2 -10.2 2e1\n";  // 22.45 apart
  const std::string space = "1 0 0 0\n2 2 -3 6.4\n";
  EXPECT_EQ(distance("EUC_2D", plane), 22);
  EXPECT_EQ(distance("CEIL_2D", plane), 23);
  EXPECT_EQ(distance("CEIL_2D", "1 0 0\n2 3 4\n"), 5);
  EXPECT_EQ(distance("ATT", plane), 8);
  EXPECT_EQ(distance("MAN_2D", plane), 30);
  EXPECT_EQ(distance("MAX_2D", plane), 20);
  EXPECT_EQ(distance("EUC_3D", space), 7);
  EXPECT_EQ(distance("MAN_3D", space), 11);
  EXPECT_EQ(distance("MAX_3D", space), 6);
  // Twice 50 minutes of the equator are 185.5 km. Rounding or flooring the degrees gives less.
  EXPECT_EQ(distance("GEO", "1 0 -0.50\n2 0 0.50\n"), 186);
}

TEST(TspFiles, HoldTheSameMatrixInEveryLayout) {
  // Each edge is a power of two, so a length names its edges: 1-2 is 1, 1-3 is 2, ... 3-4 is 32.
  for (const auto& [layout, numbers] : std::map<std::string, std::string>{
           {"FULL_MATRIX", "0 1 2 4 1 0\n8 16 2 8 9999 32 4 16 32 0"},
           {"UPPER_ROW", "1 2 4 8 16 32"},
           {"LOWER_COL", "1 2 4 8 16 32"},
           {"LOWER_ROW", "1 2 8 4 16 32"},
           {"UPPER_COL", "1 2 8 4 16 32"},
           {"UPPER_DIAG_ROW", "0 1 2 4 0 8 16 0 32 0"},
           {"LOWER_DIAG_COL", "0 1 2 4 0 8 16 0 32 0"},
           {"LOWER_DIAG_ROW", "0 1 0 2 8 0 4 16 32 0"},
           {"UPPER_DIAG_COL", "0 1 0 2 8 0 4 16 32 0"}}) {
    const auto problem = load_tsplib(with_matrix(layout, 4, numbers));
    EXPECT_EQ(cost_of(*problem, "1 2 3 4"), 1 + 8 + 32 + 4) << layout;
    EXPECT_EQ(cost_of(*problem, "1 3 2 4"), 2 + 8 + 16 + 4) << layout;
  }
}

TEST(TspFiles, MayHaveTheQuirksOfTheCollection) {
  const auto problem = load_tsplib(
      "NAME : odd\r\nCOMMENT: one\r\nCOMMENT : two: 2\r\nTYPE: TSP (A. Name)\r\nDIMENSION:4  \r\n"
      "EDGE_WEIGHT_TYPE : EUC_2D\r\nEDGE_WEIGHT_FORMAT: FUNCTION \r\n"
      "DISPLAY_DATA_TYPE: COORD_DISPLAY\r\nNODE_COORD_SECTION \r\n"
      " 0003\t3.0e+00\t4\r\n0001 0 0\r\n\r\n0002 3 0\r\n0004 0 4\r\n EOF\r\n\r\n");
  EXPECT_EQ(cost_of(*problem, "1 2 3 4"), 14);
  const auto drawn = load_tsplib(
      with_matrix("UPPER_ROW", 3, "1 2 4\nDISPLAY_DATA_SECTION\n1 0 0\n2 90 0\n3 0 90"));
  EXPECT_EQ(cost_of(*drawn, "1 2 3"), 7);
}

TEST(TspFiles, AreRefusedWithPlaceAndCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"TYPE: CVRP\nDIMENSION: 3\n", ":1:7: TYPE \"CVRP\" is not supported"},
           {"TYPE : CVRP\nDIMENSION: 3\n", "\"CVRP\" is not supported"},
           {with_sites("XRAY1", 1, "1 0 0"), ":3:19: EDGE_WEIGHT_TYPE \"XRAY1\" is not supported"},
           {with_matrix("FULL_MATRIX", 2, "0 1 2 0"), "needs TYPE: ATSP"},
           {with_matrix("UPPER_ROW", 3, "100 200"), "the file ends where a distance"},
           {with_matrix("UPPER_ROW", 3, "1 2x 3"), ":6:3: expected a finite number as a distance"},
           {with_matrix("UPPER_ROW", 9'000'000, "1 2 3"), "cut short"},
           {with_sites("EUC_2D", 9'000'000, "1 0 0"), "cut short"},
           {with_sites("EUC_2D", 2'000'000'000, "1 0 0"), "is not a number of cities"},
           {with_sites("EUC_2D", 3, "1 1000 1000\n2 2000 2000\nEOF"), "after 2 of 3 cities"},
           {with_sites("EUC_2D", 2, "1 1000\n2 2000 2000\n"), ":5:7: the line ends"},
           {with_sites("EUC_2D", 2, "1 0 0\n1 5 5\n"), ":6:1: city 1 is listed twice"},
           {with_sites("EUC_2D", 2, "1 0 0\n2 nan 5\n"), "finite"},
           {with_sites("EUC_2D", 2, "1 0 0\n2 1e30 5\n"), "must lie within"},
           {rectangle + "5 1 1\n", "more data than DIMENSION says"},
           {rectangle + "DIMENSION: 9\n", "given twice"},
           {"TYPE: TSP\nDIMENSION: 3\n", "without its NODE_COORD_SECTION"},
           {rectangle + "FIXED_EDGES_SECTION\n1 2\n2 3\n3 1\n-1\n", "leaves cities out"},
           {rectangle + "FIXED_EDGES_SECTION\n1 2\n1 3\n1 4\n-1\n", "three fixed edges"},
           {rectangle + "FIXED_EDGES_SECTION\n1 2\n", "the file ends"},
           {"x,y\n1,2\n3,oops\n", ":3"},
           {"lat,lon\n91,0\n", "within ±90"},
           {"7,2,3\n4,5,6\n", "--set columns=x,y"},
           {"id,x\n1,5\n", "--set columns=x,y"},
           {"name,x,y\na,1,2\nb,3,4\nTotal,4,6\n", ":4: \"Total\" looks like a summary"},
           {"x,y\n", "no points"}}) {
    EXPECT_THAT(tsplib_refusal(text), HasSubstr(message)) << text;
  }
}

TEST(TspFiles, OfPointsKeepTheirFractions) {
  for (const char* text : {"0,0\n0.3,0\n0.3,0.4\n", "y;name;x\n0;a;0\n0;b;0,3\n0,4;c;0,3\n",
                           "1 0 0\n2 0.3 0\n3 0.3 0.4", "x,y,z\n5,0,0\n5,0.3,0\n5,0.3,0.4\n"}) {
    EXPECT_NEAR(cost_of(*load_tsplib(text), "0 1 2"), 1.2, 1e-8) << text;
  }
  // Three quarters of a great circle, on a globe with a radius of 6371.0088 km.
  EXPECT_NEAR(cost_of(*load_tsplib("Lon,Lat\n0,0\n90,0\n0,90\n"), "0 1 2"), 30022.67, 0.01);
}

TEST(TspFiles, ATableMayHaveAColumnThatSoundsLikeTsplib) {
  EXPECT_EQ(cost_of(*load_tsplib("road_section,x,y\na,0,0\nb,3,4\n"), "0 1"), 10);
}

TEST(TspFiles, OfToursAreReadInAnyUsualForm) {
  const auto problem = load_tsplib(rectangle);
  for (const char* tour :
       {"NAME: t\nTYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n1\n3\n2\n4\n-1\nEOF\n",
        "TOUR_SECTION\n1 3\n2 4 -1", "[0, 2, 1, 3]", "4 2 3 1 4", "4\n0 2 1 3\n", "(0, 2, 1, 3)",
        "1;3;2;4\r\n", "\"1\",\"3\",\"2\",\"4\""}) {
    EXPECT_EQ(cost_of(*problem, tour), 18) << tour;
  }
  const auto refusal = [&](const char* tour) {
    return input_error([&] { cost_of(*problem, tour); });
  };
  EXPECT_THAT(refusal("1 2 2 4"), HasSubstr(":1:5: city 2 is visited twice"));
  EXPECT_THAT(refusal("TOUR_SECTION\n1 2 4"), HasSubstr("3 of 4 cities, and not city 3"));
  EXPECT_THAT(refusal("1 2 3 5"), HasSubstr("not a city from 1 to 4"));
  EXPECT_THAT(refusal("DIMENSION: 5\nTOUR_SECTION\n1 2 3 4"), HasSubstr("the instance 4 cities"));
}

TEST(TspFiles, TheSolutionIsATsplibTourThatChecks) {
  const Scratch scratch;
  const std::string input = scratch.write("in.tsp", "NAME: box\n" + rectangle);
  const Finished run = solve("tsp " + input + " --generations 3 --solution " + scratch / "out");
  EXPECT_EQ(run.numbers("solution"), (std::vector<double>{0, 1, 2, 3}));
  EXPECT_EQ(read(scratch / "out"),
            "NAME : box.tour\nCOMMENT : Length = 14\nTYPE : TOUR\nDIMENSION : 4\n"
            "TOUR_SECTION\n1\n2\n3\n4\n-1\nEOF\n");
  EXPECT_EQ(run_strider({"check", "tsp", input, scratch / "out"}).out, "length: 14\n");
}

TEST(TspFiles, ThePictureShowsFixedEdgesAndBreaksAtTheDateLine) {
  const auto picture = [](const std::string& text) {
    const auto problem = load_tsplib(text);
    return problem->presenter.picture(problem->presenter.parse({"tour", "1 2 3 4"}));
  };
  const auto strokes = [](const std::string& svg) {
    int count = 0;
    for (auto at = svg.find("stroke-width"); at != std::string::npos; ++count)
      at = svg.find("stroke-width", at + 1);
    return count;
  };
  EXPECT_EQ(strokes(picture(rectangle)), 1);
  EXPECT_EQ(strokes(picture(with_matrix("UPPER_ROW", 4, "3 5 4 4 5 3"))), 1);
  EXPECT_EQ(strokes(picture(rectangle + "FIXED_EDGES_SECTION\n1 2\n-1\n")), 2);
  // This tour crosses the date line twice.
  EXPECT_EQ(strokes(picture("lat,lon\n0,170\n0,-170\n10,-170\n10,170\n")), 3);
}

TEST(TspFiles, OfManyCitiesGiveTheLengthThatTsplibsFormulasGive) {
  Rng rng(1);
  std::vector<std::array<double, 2>> sites(500);
  std::string rows;
  for (int city = 1; auto& [x, y] : sites) {
    x = rng.uniform(-5000, 5000);
    y = rng.below(9000);
    rows += fmt::format("{} {} {:e}\n", city++, x, y);
  }
  std::vector<int> tour(sites.size());
  std::iota(tour.begin(), tour.end(), 0);
  rng.shuffle(tour);
  std::map<std::string, double> lengths;
  for (int from = tour.back(); const int to : tour) {
    const double gap = std::hypot(sites[from][0] - sites[to][0], sites[from][1] - sites[to][1]);
    lengths["EUC_2D"] += std::round(gap);
    lengths["CEIL_2D"] += std::ceil(gap);
    lengths["ATT"] += std::ceil(gap / std::sqrt(10));
    from = to;
  }
  for (const auto& [type, length] : lengths) {
    EXPECT_EQ(
        cost_of(*load_tsplib(with_sites(type, 500, rows)), fmt::to_string(fmt::join(tour, " "))),
        length)
        << type;
  }
}

}  // namespace
}  // namespace strider::test
