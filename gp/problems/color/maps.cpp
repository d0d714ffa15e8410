#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/problems/color/graph.hpp"

namespace strider {
namespace {

/// A line for each region: its name, where it is drawn (about its degrees east and north), and the
/// earlier regions that it borders. Meeting at a point is no border.
constexpr std::string_view australia = R"(
WA 122 -26
NT 133 -19 WA
SA 134 -29 WA NT
Q 145 -22 NT SA
NSW 148 -31 SA Q
V 143 -37 SA NSW
T 147 -43
)";

constexpr std::string_view usa = R"(
WA -120.5 47.5
OR -120.5 44 WA
CA -120 37 OR
ID -114.5 44.5 WA OR
NV -116.5 39.5 OR CA ID
UT -111.5 39.5 ID NV
AZ -111.5 34.3 CA NV UT
MT -109.5 47 ID
WY -107.5 43 ID UT MT
CO -105.5 39 UT WY
NM -106 34.4 AZ CO
ND -100.5 47.5 MT
SD -100 44.5 MT WY ND
NE -99.7 41.5 WY CO SD
KS -98.4 38.5 CO NE
OK -97.5 35.5 CO NM KS
TX -99.3 31.3 NM OK
MN -94.3 46.3 ND SD
IA -93.5 42 SD NE MN
MO -92.5 38.4 NE KS OK IA
AR -92.6 34.9 OK TX MO
LA -92.4 30.8 TX AR
WI -89.8 44.6 MN IA
IL -89.4 40.3 IA MO WI
MI -85 44 WI
IN -86.2 40.3 IL MI
OH -82.7 40.8 MI IN
KY -85.3 37.7 MO IL IN OH
TN -86.5 35.4 MO AR KY
MS -89.7 32.5 AR LA TN
AL -86.6 32.3 TN MS
GA -83.3 32.3 TN AL
FL -82 28.3 AL GA
SC -79.8 32.7 GA
NC -79 35.2 TN GA SC
WV -80.9 38.9 OH KY
VA -77.8 37.3 KY TN NC WV
PA -78.2 42 OH WV
MD -76.3 39.6 WV VA PA
DC -74.3 37 VA MD
DE -72.7 39.2 PA MD
NJ -73.3 41.7 PA DE
NY -75.3 44.4 PA NJ
CT -70.3 42.6 NY
RI -67 42.3 CT
MA -69 45 NY CT RI
VT -72.7 47 NY MA
NH -69.4 47.8 MA VT
ME -66 48.4 NH
AK -120 29.5
HI -113.5 28.5
)";

Graph read_map(std::string_view text) {
  constexpr double longitude_scale = 0.8;  // of a degree east, against one north
  std::vector<Graph::Region> regions;
  std::vector<GraphEdge> borders;
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line, " ");
    for (const std::string_view name : std::span(words).subspan(3)) {
      borders.emplace_back(
          regions.size(), std::ranges::find(regions, name, &Graph::Region::name) - regions.begin());
    }
    regions.push_back(
        {std::string(words[0]), {longitude_scale * *parse_real(words[1]), -*parse_real(words[2])}});
  }
  const auto size = static_cast<Vertex>(regions.size());
  return {size, borders, std::move(regions)};
}

}  // namespace

std::optional<Graph> built_in_map(std::string_view name) {
  if (name == "australia") return read_map(australia);
  if (name == "usa") return read_map(usa);
  return std::nullopt;
}

}  // namespace strider
