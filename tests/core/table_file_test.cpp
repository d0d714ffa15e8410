#include "gp/core/table_file.hpp"

#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using Numbers = std::vector<double>;

Numbers numbers_in(const std::string& text) {
  const TableFile table(Source{"t.csv", text});
  Numbers numbers;
  for (const TableFile::Row& row : table.rows()) {
    for (std::size_t i = 0; i < table.names().size(); ++i) numbers.push_back(table.number(row, i));
  }
  return numbers;
}

TEST(TableFile, ReadsATableHoweverItWasSaved) {
  for (const char* text :
       {"x,y\n1.5,-2\n3,1234.5\n", "\"x\",y\n1.5,-2\n3,1234.5\n", "x;y\r\n1,5;-2\r\n3;1234,5",
        "x\ty\r1,5\t-2\r3\t1.234,5\r", "x|y\n1.5|-2\n3|1 234.5",
        "\"x\", \"y\"\n\"1,5\", -2\n3,\"1234,5\"\n", "x,y,,\n1.5,-2,,\n,,,\n\n3,\"1,234.5\",,\n",
        "sep=;\nx;y\n1,5;-2\n3;1234,5\n", "Trial 7,\n\nx,y\n1.5,-2\n3,1234.5\n",
        "Trial, 2020\n\nx,y\n1.5,-2\n3,1234.5\n", "Sand, lime, clay\nx,y\n1.5,-2\n3,1234.5\n",
        "Sand, lime\nx;y\n1,5;-2\n3;1234,5\n", "  x   y\n 1.5  -2\n 3  1234.5\n",
        "# x y\n1.5 -2\n3 1234.5\n"}) {
    SCOPED_TRACE(text);
    EXPECT_EQ(TableFile(Source{"t", text}).names(), (Words{"x", "y"}));
    EXPECT_EQ(numbers_in(text), (Numbers{1.5, -2, 3, 1234.5}));
  }
}

TEST(TableFile, NeedsNoHeader) {
  for (const char* text : {"1.5,2\n3,4", "1,5;2\n3;4", "Points\n1.5,2\n3,4", "1.5 2\n3 4"})
    EXPECT_EQ(numbers_in(text), (Numbers{1.5, 2, 3, 4})) << text;
  const TableFile towns(Source{"t", "Paris,48.9,2.4\nRome,41.9,12.5\n"});
  EXPECT_EQ(towns.names(), (Words{"x1", "x2", "x3"}));
  EXPECT_EQ(towns.rows().size(), 2);
  EXPECT_EQ(TableFile(Source{"t", "t,450,500,y\n1,2,3,4\n"}).names()[1], "450");
}

TEST(TableFile, OtherCellsSettleWhatAMarkMeans) {
  EXPECT_EQ(numbers_in("x\ty\n1,234\t0,5"), (Numbers{1.234, 0.5}));
  EXPECT_EQ(numbers_in("x\ty\n1,234\t0.5"), (Numbers{1234, 0.5}));
  EXPECT_EQ(numbers_in("x;y\n1,234;5"), (Numbers{1.234, 5}));
  EXPECT_EQ(numbers_in("x;y\n1.234;2.000,5"), (Numbers{1234, 2000.5}));
}

TEST(TableFile, NamesThePlaceAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x,y\n\n1,n/a\n", "t.csv:3: row 3, column 2 (\"y\"): \"n/a\" is not a number"},
           {"x,y\r1,2\r3,\r4,5", "row 3, column 2 (\"y\"): the cell is empty"},
           {"\"x\nin m\",y\n1,2\n,3", "row 4, column 1"},
           {"1,2o\n3,4\n", "row 1, column 2: \"2o\" is not"},
           {"x\ty\n1,234\t5", "\"1,234\" is ambiguous"},
           {"x;y\n1.234;0,5", "\"1.234\" is ambiguous"},
           {"x;y\n1,2,3;5", "\"1,2,3\" is not a number"},
           {"x,y\n1,5,2,5\n3,5,4,5\n", "t.csv:2: 4 cells, but the header names 2"},
           {"x,y\n1,2\n3,\"4\n5,6\n", "t.csv:3: a quote opens"},
           {"\n,,\n", "empty"}}) {
    EXPECT_THAT(input_error([&] { numbers_in(text); }), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace strider::test
