#include "gp/problems/protein/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

constexpr std::string_view directions = "RULD";

/// Where the letter at `at` stands in `alphabet`, whatever its case.
std::uint8_t read_letter(const Source& source, std::string_view at, std::string_view alphabet,
                         std::string_view expected) {
  const std::size_t index =
      alphabet.find(static_cast<char>(std::toupper(static_cast<unsigned char>(at[0]))));
  if (index == std::string_view::npos)
    source.fail(at, fmt::format("expected {}, found {}", expected, in_quotes(at)));
  return index;
}

/// Each letter's place, as a view that starts with it.
using Places = std::vector<std::string_view>;

std::vector<std::uint8_t> bonds_from_letters(const Source& source, const Places& letters,
                                             std::size_t residues) {
  std::vector<std::uint8_t> bonds;
  const auto is_vertical = [](std::string_view at) { return at.find_first_of("UDud") == 0; };
  if (letters.size() + 2 == residues && std::ranges::none_of(letters, is_vertical)) {
    bonds.push_back(0);
    for (const std::string_view at : letters) {
      constexpr std::array quarters{1, 3, 0, 0};  // S, for straight, is another name for F
      const int turn = quarters.at(read_letter(source, at, "LRFS", "a turn: F, L or R"));
      bonds.push_back((bonds.back() + turn) % 4);
    }
  } else if (letters.size() + 1 == residues) {
    for (const std::string_view at : letters)
      bonds.push_back(read_letter(source, at, directions, "a direction: R, U, L or D"));
  } else {
    source.fail(
        source.text.size(),
        fmt::format("expected {} directions (R, U, L, D) or {} turns (F, L, R), found {} letters",
                    residues - 1, residues - 2, letters.size()));
  }
  return bonds;
}

std::vector<std::uint8_t> bonds_from_sites(const Source& source, const Places& numbers,
                                           std::size_t residues) {
  std::vector<std::int64_t> coordinates;
  for (const std::string_view word : numbers)
    coordinates.push_back(
        read_integer(source, word, {-1'000'000'000, 1'000'000'000}, "a coordinate"));
  require_count(source, coordinates.size(), 2 * residues);
  const auto site = [&](std::size_t residue) {
    return Site{coordinates[2 * residue], coordinates[2 * residue + 1]};
  };
  std::vector<std::uint8_t> bonds;
  for (std::size_t residue = 1; residue < residues; ++residue) {
    std::uint8_t direction = 0;
    while (direction < 4 && site(residue - 1).towards(direction) != site(residue)) ++direction;
    if (direction == 4) {
      source.fail(numbers[2 * residue],
                  fmt::format("residue {} is not next to the one before it", residue + 1));
    }
    bonds.push_back(direction);
  }
  return bonds;
}

}  // namespace

std::vector<std::uint8_t> read_sequence(const Source& source) {
  std::vector<std::uint8_t> is_h;
  for (Scanner scanner(source); !scanner.at_end();) {
    if (scanner.peek().starts_with('>') && !is_h.empty())
      scanner.fail_ahead("a second sequence; give one at a time");
    if (scanner.peek().find_first_of(">#") == 0) {
      scanner.next_line();
      continue;
    }
    for (std::string_view at = scanner.word("a residue"); !at.empty(); at.remove_prefix(1)) {
      if (is_h.size() == longest_chain)
        source.fail(at, fmt::format("a chain has at most {} residues", longest_chain));
      is_h.push_back(read_letter(source, at, "PH", "a residue, H or P"));
    }
  }
  if (is_h.size() < 2) source.fail(source.text.size(), "a chain needs at least 2 residues");
  return is_h;
}

std::string print_fold(std::span<const std::uint8_t> bonds) {
  std::string text;
  for (const std::uint8_t bond : bonds) text += directions[bond];
  return text + '\n';
}

std::vector<std::uint8_t> read_fold(const Source& source, std::size_t residues) {
  const Places words = items_of(source);
  const bool numbers = source.text.find_first_of("0123456789") != std::string::npos;
  Places letters;
  for (std::string_view at : numbers ? Places() : words) {
    for (; !at.empty(); at.remove_prefix(1)) letters.push_back(at);
  }
  std::vector<std::uint8_t> bonds = numbers ? bonds_from_sites(source, words, residues)
                                            : bonds_from_letters(source, letters, residues);
  if (const auto pair = find_collision(sites_of(bonds))) {
    // The last letter places the last residue, in either notation.
    source.fail(
        numbers ? words[2 * pair->second] : letters[pair->second + letters.size() - residues],
        fmt::format("residue {} lies on residue {}", pair->second + 1, pair->first + 1));
  }
  return bonds;
}

}  // namespace strider
