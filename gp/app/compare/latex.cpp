#include "gp/app/compare/latex.hpp"

#include <fmt/format.h>

#include <map>

namespace strider {
namespace {

std::string latex_escaped(const std::string& text) {
  static const std::map<char, std::string> named{{'\\', "\\textbackslash{}"},
                                                 {'^', "\\textasciicircum{}"},
                                                 {'~', "\\textasciitilde{}"},
                                                 {'<', "\\textless{}"},
                                                 {'>', "\\textgreater{}"},
                                                 {'|', "\\textbar{}"},
                                                 {'[', "{[}"},
                                                 {'*', "{*}"},
                                                 {'\n', " "}};
  std::string safe;
  for (const char c : text) {
    if (std::string_view("#$%&_{}").contains(c)) safe += '\\';
    safe += named.contains(c) ? named.at(c) : std::string(1, c);
  }
  return safe;
}

}  // namespace

std::string latex_table(const std::vector<std::vector<std::string>>& rows,
                        const std::string& caption) {
  std::string body;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row)
      body += (&cell == row.data() ? "" : " & ") + latex_escaped(cell);
    body += &row == rows.data() ? " \\\\ \\hline\n" : " \\\\\n";
  }
  return fmt::format(
      "\\begin{{table}}\n\\centering\\small\n\\caption{{{}}}\n\\begin{{tabular}}{{l{}}}\n\\hline\n{"
      "}"
      "\\hline\n\\end{{tabular}}\n\\end{{table}}\n",
      latex_escaped(caption), std::string(rows[0].size() - 1, 'r'), body);
}

}  // namespace strider
