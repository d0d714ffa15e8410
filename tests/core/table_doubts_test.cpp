// Tables that can be read two ways are refused, and one option settles each.

#include <array>

#include "gp/core/table_file.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using Numbers = std::vector<double>;

TableFile table_of(const std::string& text, const Words& settings = {}) {
  Options options;
  for (const std::string& setting : settings) options.give(setting);
  return TableFile(Source{"t", text}, TableSettings::read(options));
}

/// Those of the last two columns.
Numbers settled_numbers(const std::string& text, const Words& settings = {}) {
  const TableFile table = table_of(text, settings);
  const std::array columns{table.names().size() - 2, table.names().size() - 1};
  table.refuse_summary(columns);
  Numbers numbers;
  for (const TableFile::Row& row : table.rows()) {
    for (const std::size_t column : columns) numbers.push_back(table.number(row, column));
  }
  return numbers;
}

std::string refusal(const std::string& text, const Words& settings = {}) {
  return input_error([&] { settled_numbers(text, settings); });
}

TEST(TableDoubts, NumbersThatMayBeAHeader) {
  const Numbers data{5.5, 7, 9, 2.5, 6.5, 3, 8, 4.5};
  const std::string rows = "5.5,7\n9,2.5\n6.5,3\n8,4.5\n";
  for (const char* top : {"0,1\n", "1,2\n", "2019,2020\n", "4,2\n"}) {
    SCOPED_TRACE(top);
    EXPECT_THAT(refusal(top + rows), HasSubstr("t:1: the numbers in this row may be a header"));
    EXPECT_EQ(settled_numbers(top + rows, {"header=1"}), data);
    EXPECT_EQ(settled_numbers(top + rows, {"header=none"}).size(), 10);
    EXPECT_EQ(settled_numbers(top + rows, {"guess=true"}).size(), 10);
  }
  for (const char* text : {",0,1\n0,5,7\n1,9,2\n", "name,0,1\na,5,7\nb,9,2\n"}) {
    EXPECT_THAT(refusal(text), HasSubstr("--set header=1"));
    EXPECT_EQ(settled_numbers(text, {"header=1"}), (Numbers{5, 7, 9, 2}));
  }
  for (const char* top : {"0,0\n", "3,7\n", "0.0,1.0\n", "1,2\n2,4\n"})
    EXPECT_EQ(refusal(top + rows), "no error") << top;
}

TEST(TableDoubts, CommentsThatMayBeAHeader) {
  for (const auto& [text, line] : std::vector<std::pair<std::string, std::string>>{
           {"# a y\n# m kg\n1.5 2\n3 4\n", "1"},
           {"# Two trials\n\n# a y\n1.5 2\n3 4\n", "3"},
           {"# a y\n# weighed\n1.5 2\n3 4\n", "1"}}) {
    SCOPED_TRACE(text);
    EXPECT_THAT(refusal(text), HasSubstr("--set header=LINE"));
    EXPECT_EQ(table_of(text, {"header=" + line}).names(), (Words{"a", "y"}));
    EXPECT_EQ(settled_numbers(text, {"header=" + line}), (Numbers{1.5, 2, 3, 4}));
    EXPECT_EQ(settled_numbers(text, {"header=none"}), (Numbers{1.5, 2, 3, 4}));
  }
  EXPECT_EQ(table_of("# a y\n# m kg\n1 2\n3 4\n5 7\n", {"guess=true"}).names(), (Words{"m", "kg"}));
  EXPECT_EQ(table_of("# x y\n1 5 7\n2 9 3\n").names(), (Words{"#", "x", "y"}));
  EXPECT_EQ(settled_numbers("id,x,y\n#7,5,7\n#8,9,3\n", {"header=1"}), (Numbers{5, 7, 9, 3}));
}

TEST(TableDoubts, MarksThatMayGroupThousands) {
  for (const char* text :
       {"x;y\n900;5\n1.100;7\n", "x\ty\n900\t5\n1.100\t7\n", "x|y\n900|5\n1.100|7\n",
        "x y\n900 5\n1.100 7\n", "x,y\n900,5\n1.100,7\n"}) {
    SCOPED_TRACE(text);
    EXPECT_THAT(refusal(text), HasSubstr("t:3: row 3, column 1 (\"x\"): \"1.100\" is ambiguous"));
    EXPECT_THAT(refusal(text), HasSubstr("--set decimal_mark=comma"));
    EXPECT_EQ(settled_numbers(text, {"decimal_mark=comma"}), (Numbers{900, 5, 1100, 7}));
    EXPECT_EQ(settled_numbers(text, {"decimal_mark=point"}), (Numbers{900, 5, 1.1, 7}));
    EXPECT_EQ(settled_numbers(text, {"guess=true"}), (Numbers{900, 5, 1.1, 7}));
  }
  for (const char* text :
       {"x;y\n1.125;2.250\n", "x;y\n900;5\n1,100;7\n", "x;y\n0,5;0.5\n1.100;7\n"})
    EXPECT_THAT(refusal(text), HasSubstr("is ambiguous")) << text;
  for (const char* text : {"n,x,y\n1,1.100,2.250\n", "n x y\n1 1.100 2.250\n",
                           "n;x;y\n1;1,100;2,250\n", "n;x;y\n1;1.100;2.25\n"})
    EXPECT_EQ(settled_numbers(text), (Numbers{1.1, 2.25})) << text;
  EXPECT_THAT(refusal("x;y\n0,5;1\n", {"decimal_mark=point"}),
              HasSubstr("\"0,5\" is not a number with a decimal point"));
}

TEST(TableDoubts, RowsThatMayBeASummary) {
  const std::string rows = "name;x;y\na;1;1\nb;2;1\nc;2;5\n";
  for (const auto& [footer, count] :
       std::vector<std::pair<std::string, std::string>>{{"Summe;5;7\n", "1"},
                                                        {";5;7\n", "1"},
                                                        {"4;5;7\n", "1"},
                                                        {"Moyenne;1,667;2,333\n", "1"},
                                                        {"Total;9;9\n", "1"},
                                                        {"Summe;5;7\nMaximum;2;5\n", "2"}}) {
    SCOPED_TRACE(footer);
    EXPECT_THAT(refusal(rows + footer), testing::StartsWith("t:5: "));
    EXPECT_THAT(refusal(rows + footer), HasSubstr("leave it out with --set footer=" + count));
    EXPECT_EQ(settled_numbers(rows + footer, {"footer=" + count}), (Numbers{1, 1, 2, 1, 2, 5}));
    EXPECT_GT(settled_numbers(rows + footer, {"footer=0"}).size(), 6);
    EXPECT_GT(settled_numbers(rows + footer, {"guess=true"}).size(), 6);
  }
  for (const char* text : {"0,0\n1,0\n0,1\n1,1\n", "0,0\n2,0\n0,2\n2,2\n1,1\n", "1,1\n2,2\n3,3\n"})
    EXPECT_EQ(refusal(text), "no error") << text;
}

TEST(TableDoubts, AnOptionMustFitTheTable) {
  EXPECT_THAT(refusal("x,y\n\n1,2\n", {"header=2"}), HasSubstr("no row starts on that line"));
  EXPECT_THAT(refusal("x,y\n1,2\n", {"header=0"}), HasSubstr("a line, counted from 1"));
  EXPECT_THAT(refusal("x,y\n1,2\n", {"footer=2"}), HasSubstr("more than the 1 rows"));
  EXPECT_TRUE(table_of("# x y\n", {"header=none"}).rows().empty());
}

}  // namespace
}  // namespace strider::test
