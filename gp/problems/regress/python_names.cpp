#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "gp/core/text.hpp"
#include "gp/problems/regress/language.hpp"

namespace strider::regress {
namespace {

/// Digits, and the letters of common scripts that Python takes in a name and does not normalise.
bool is_kept(char32_t letter) {
  constexpr std::array<std::pair<char32_t, char32_t>, 19> ranges{{{'0', '9'},
                                                                  {'A', 'Z'},
                                                                  {'a', 'z'},
                                                                  {'_', '_'},
                                                                  {0xC0, 0xD6},
                                                                  {0xD8, 0xF6},
                                                                  {0xF8, 0x131},
                                                                  {0x134, 0x13E},
                                                                  {0x141, 0x148},
                                                                  {0x14A, 0x17E},
                                                                  {0x38E, 0x3A1},
                                                                  {0x3A3, 0x3CE},
                                                                  {0x400, 0x481},
                                                                  {0x5D0, 0x5EA},
                                                                  {0x621, 0x64A},
                                                                  {0x3041, 0x3096},
                                                                  {0x30A1, 0x30FA},
                                                                  {0x4E00, 0x9FA5},
                                                                  {0xAC00, 0xD7A3}}};
  return std::ranges::any_of(
      ranges, [&](const auto& range) { return range.first <= letter && letter <= range.second; });
}

/// Each run of other characters becomes one underscore, except at the ends.
std::string letters_of(std::string name) {
  for (const auto& [sign, letters] : {std::pair{"²", "2"}, {"³", "3"}, {"\u00B5", "\u03BC"}})
    boost::replace_all(name, sign, letters);
  std::u32string kept;
  bool gap = false;
  for (const char32_t letter : boost::locale::conv::utf_to_utf<char32_t>(name)) {
    if (is_kept(letter)) {
      if (gap && !kept.empty()) kept += U'_';
      kept += letter;
    }
    gap = !is_kept(letter);
  }
  return boost::locale::conv::utf_to_utf<char>(kept);
}

bool is_reserved(std::string_view name) {
  constexpr std::string_view words =
      "False None True __debug__ and as assert async await break class continue def del elif else "
      "except finally for from global if import in is lambda nonlocal not or pass raise return try "
      "while with yield sqrt exp log sin cos tanh abs";
  return std::ranges::contains(split(words, " "), name);
}

}  // namespace

std::vector<std::string> python_names(std::span<const std::string> names) {
  std::vector<std::string> result;
  for (const std::string& name : names) {
    std::string word = letters_of(name);
    if (word.empty()) word = fmt::format("x{}", result.size() + 1);
    if (word[0] >= '0' && word[0] <= '9') word.insert(0, 1, '_');
    result.push_back(is_reserved(word) ? word + '_' : word);
  }
  // A name that is good as it stands keeps it, wherever its column is.
  std::set<std::string> taken;
  for (const bool unchanged : {true, false}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (unchanged ? result[i] != names[i] : result[i] == names[i]) continue;
      const std::string stem = result[i];
      if (unchanged && taken.contains(stem)) {
        result[i] += "_2";
        continue;
      }
      for (int copy = 2; !taken.insert(result[i]).second; ++copy)
        result[i] = fmt::format("{}_{}", stem, copy);
    }
  }
  return result;
}

}  // namespace strider::regress
