// What the columns of a table mean, and when TSPLIB's rounding will not do.

#include <fmt/format.h>

#include <cmath>

#include "tests/support/instances.hpp"

namespace strider::test {
namespace {

double shortest(const std::string& text, const std::string& settings = "") {
  const Scratch scratch;
  return solve("tsp " + scratch.write("in", text) + " restarts=0 " + settings).number("value");
}

// The shortest tours of these were found by enumeration.
const std::string towns =
    "Alder,63.429,18.994\nBirch,69.091,16.641\nCedar,64.094,19.685\nDune,60.216,17.798\n"
    "Elm,65.559,24.824\nFjord,59.129,12.585\nGlen,59.088,25.241\nHeath,66.321,6.047\n";
const std::string points = "52,59\n85,96\n80,85\n22,81\n3,69\n10,9\n6,26\n32,78\n";
const std::string small =
    "TYPE: TSP\nDIMENSION: 8\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0.1733 0.1967\n"
    "2 0.2833 0.32\n3 0.2667 0.2833\n4 0.0733 0.27\n5 0.01 0.23\n6 0.0333 0.03\n7 0.02 0.0867\n"
    "8 0.1067 0.26\nEOF\n";

TEST(TspTables, AWordInANameShowsDegreesOrAPlane) {
  for (const char* header : {"name,latitude_deg,longitude_deg\n", "stop,stop_lat,stop_lon\n",
                             "id,decimalLatitude,decimalLongitude\n", ",Lat (°),Long (°)\n"})
    EXPECT_NEAR(shortest(header + towns), 3645.73, 0.005) << header;
  for (const char* header : {"", "X (m),Y (m)\n", "# x,y\n", "easting,northing\n"})
    EXPECT_NEAR(shortest(header + points), 265.0468, 5e-5) << header;
  EXPECT_NEAR(shortest("name,latitude_deg,longitude_deg\n" + towns, "guess=true"), 52.44, 0.005);
}

TEST(TspTables, OtherNamesNeedTheOptionColumns) {
  for (const char* header : {"Ort,Breite,Länge\n", "name,lat_rad,lon_rad\n", "name,y (°),x (°)\n",
                             "name,lat_a,lat_b\n"}) {
    EXPECT_THAT(refusal_of("tsp", header + towns), HasSubstr("--set columns=")) << header;
    EXPECT_NEAR(shortest(header + towns, "columns=-,lat,lon"), 3645.73, 0.005) << header;
  }
  EXPECT_NEAR(shortest(towns, "columns=,lat,lon"), 3645.73, 0.005);
  EXPECT_NEAR(shortest("a,b\n" + points, "columns=x,y"), 265.0468, 5e-5);
  EXPECT_THAT(refusal_of("tsp", points, {"columns=-,x,y"}), HasSubstr("3 names, and the table 2"));
  EXPECT_THAT(refusal_of("tsp", points, {"columns=x,lon"}), HasSubstr("neither points nor roads"));
}

TEST(TspTables, OneOptionSettlesEachDoubt) {
  struct Case {
    std::string text;
    std::string setting;
    double length;
  };
  for (const auto& [text, setting, length] :
       {Case{"0,1\n" + points, "header=1", 265.0468},
        Case{"x;y\n900;900\n1.100;900\n1.100;1.100\n900;1.100\n", "decimal_mark=comma", 800},
        Case{"name;x;y\na;1;1\nb;2;1\nc;2;2\nd;1;2\nSumme;6;6\n", "footer=1", 4},
        Case{small, "rounding=none", 0.8835}}) {
    EXPECT_THAT(refusal_of("tsp", text), HasSubstr("--set " + setting));
    EXPECT_NEAR(shortest(text, setting), length, 5e-5) << setting;
  }
}

TEST(TspTables, RoadsGiveTheirDistancesOrTheShortestRoutes) {
  const std::string ring = "1,2,30\n2,3,40\n3,1,50\n";
  EXPECT_EQ(shortest("from,to,distance\n" + ring), 120);
  EXPECT_THAT(refusal_of("tsp", ring), HasSubstr("from,to,distance"));
  EXPECT_EQ(shortest(ring, "columns=from,to,distance"), 120);
  EXPECT_EQ(shortest("from,to,km\na,b,1\nb,c,1\nc,a,5\nb,a,1\n"), 7) << "all pairs are listed";
  // A tree is walked twice.
  EXPECT_EQ(shortest("source;target;weight\nhub;a;1,5\nhub;b;2\nb;c;4\nhub;d;8\n"), 31);
  // Numbered cities keep their order, whatever that of the rows.
  const auto line = load_text("tsp", "from,to,cost\n10,3,4\n2,3,2\n1,2,1\n");
  EXPECT_EQ(cost_of(*line, "1 2 3 4"), 14);
  EXPECT_EQ(cost_of(*line, "1 3 2 4"), 18);
}

TEST(TspTables, BadRoadsAreRefused) {
  for (const auto& [rows, message] : std::vector<std::pair<std::string, std::string>>{
           {"a,b,1\na,b,2\n", ":3: from \"a\" to \"b\" is 2 here and 1 above"},
           {"a,b,1\nc,d,2\n", "no roads lead from \"a\" to \"c\""},
           {"Ann,b,1\nb,ann,1\n", "\"ann\" may be the city \"Ann\""},
           {"1,2,5\n2.0,3,5\n", "\"2.0\" may be the city \"2\""},
           {"a,b,-1\n", "a distance must lie between 0"},
           {"a,b,1\n,b,2\n", "row 3, column 1 (\"from\"): the cell is empty"},
           {"a,b,1.5\nb,c,2\nc,a,1e12\n", "1.5 is too short to be measured"}}) {
    EXPECT_THAT(refusal_of("tsp", "from,to,distance\n" + rows), HasSubstr(message));
  }
}

TEST(TspRounding, IsTsplibsWhereThatIsAskedForOrDoesLittleHarm) {
  EXPECT_EQ(shortest(small, "rounding=tsplib"), 0);
  EXPECT_EQ(shortest(small, "guess=true"), 0);
  const std::string head = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n";
  EXPECT_EQ(shortest(head + "1 0 0\n2 1 1\n"), 2);
  EXPECT_EQ(shortest(head + "1 0 0\n2 0 10.25\n"), 20);
}

TEST(TspRounding, CanBeLeftOutOfEveryTypeOfDistance) {
  for (const auto& [type, site, distance] :
       std::vector<std::tuple<std::string, std::string, double>>{
           {"EUC_2D", "0.3 0.4", 0.5},
           {"CEIL_2D", "0.3 0.4", 0.5},
           {"ATT", "0.3 0.4", 0.5 / std::sqrt(10)},
           {"MAX_2D", "0.3 0.4", 0.4},
           {"MAN_3D", "0.099 0.099 0.099", 0.297},
           {"GEO", "0 0.005", 0.92663}}) {  // half a minute of the equator
    const std::string text =
        fmt::format("DIMENSION: 2\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n1 0 0{}\n2 {}\nEOF\n",
                    type, type == "MAN_3D" ? " 0" : "", site);
    EXPECT_THAT(refusal_of("tsp", text), HasSubstr("--set rounding=none")) << type;
    EXPECT_NEAR(cost_of(*load_text("tsp", text, {"rounding=none"}), "1 2") / 2, distance, 1e-4)
        << type;
  }
}

}  // namespace
}  // namespace strider::test
