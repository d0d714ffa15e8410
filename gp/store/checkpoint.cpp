#include "gp/store/checkpoint.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/store/format_1.hpp"

namespace strider {

using Json = nlohmann::json;

// The members' names are the format: renaming one needs a migration.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, name, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredChampion, text, cost, generation)

namespace {

/// The checksum covers the version, so that a damaged digit is not taken for a newer format.
std::string header(std::int64_t version, std::string_view contents) {
  return fmt::format("strider checkpoint {} {:016x}\n", version, hash_bytes(contents) + version);
}

void for_each_column(const auto& visit) {
  visit("generation", &HistoryRow::generation);
  visit("seconds", &HistoryRow::seconds);
  visit("evaluations", &HistoryRow::evaluations);
  visit("best", &HistoryRow::best);
  visit("mean", &HistoryRow::mean);
  visit("validation", &HistoryRow::validation);
  visit("size", &HistoryRow::size);
  visit("diversity", &HistoryRow::diversity);
}

Json document_of(const Checkpoint& checkpoint) {
  const Recipe& recipe = checkpoint.recipe;
  Json document{
      {"problem", recipe.problem},
      {"input_argument", recipe.input_argument},
      {"input", recipe.input},
      {"from", recipe.seeds},
      {"settings", Json::array()},
      {"generation", checkpoint.generation},
      {"seconds", checkpoint.seconds},
      {"out_of_time", checkpoint.out_of_time},
      {"history_stride", checkpoint.history.stride()},
      {"hall_of_fame", checkpoint.hall_of_fame},
      {"pedigree", Json::binary({checkpoint.pedigree.begin(), checkpoint.pedigree.end()})}};
  for (const auto& [key, value] : recipe.settings)
    document["settings"].push_back(Json::array({key, to_text(value)}));
  for_each_column([&](const char* name, auto column) {
    Json& cells = document["history"][name] = Json::array();
    for (const HistoryRow& row : checkpoint.history.rows()) {
      const std::optional cell = row.*column;
      cells.push_back(cell ? Json(*cell) : Json());
    }
  });
  for (const auto& [evaluations, solutions, state] : checkpoint.islands) {
    document["islands"].push_back({{"evaluations", evaluations},
                                   {"solutions", solutions},
                                   {"state", Json::binary({state.begin(), state.end()})}});
  }
  return document;
}

Checkpoint checkpoint_of(const Json& document) {
  std::vector<HistoryRow> rows(document.at("history").at("generation").size());
  for_each_column([&]<class Cell>(const char* name, Cell HistoryRow::* column) {
    using Number = std::conditional_t<std::integral<Cell>, Cell, double>;
    const Json& cells = document.at("history").at(name);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!cells.at(i).is_null()) rows[i].*column = cells[i].get<Number>();
    }
  });
  Checkpoint checkpoint{{document.at("problem"), document.at("input_argument"),
                         document.at("input"), document.at("from")},
                        document.at("generation"),
                        document.at("seconds"),
                        document.at("out_of_time"),
                        {std::move(rows), document.at("history_stride")},
                        document.at("hall_of_fame")};
  for (const Json& setting : document.at("settings"))
    checkpoint.recipe.settings.emplace_back(setting.at(0), setting.at(1).get<std::string>());
  for (const Json& island : document.at("islands")) {
    const auto& state = island.at("state").get_binary();
    checkpoint.islands.push_back(
        {island.at("evaluations"), island.at("solutions"), {state.begin(), state.end()}});
  }
  if (document.contains("pedigree"))
    checkpoint.pedigree.assign_range(document["pedigree"].get_binary());
  return checkpoint;
}

}  // namespace

std::vector<std::string> print_first(std::span<const AnySolution* const> solutions,
                                     const Presenter& presenter) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  std::vector<std::string> texts;
  for (const AnySolution* solution : solutions) {
    if (!texts.empty() && std::chrono::steady_clock::now() > deadline) break;
    if (!solution->empty()) texts.push_back(presenter.print(*solution));
  }
  return texts;
}

std::string encode(const Checkpoint& checkpoint) {
  std::string contents;
  Json::to_cbor(document_of(checkpoint), contents);
  return with_header(std::move(contents));
}

std::string with_header(std::string contents, std::int64_t format) {
  contents.insert(0, header(format, contents));
  return contents;
}

std::optional<Checkpoint> decode(std::string bytes) {
  const std::string line = bytes.substr(0, std::string_view(bytes).substr(0, 64).find('\n') + 1);
  bytes.erase(0, line.size());
  const auto words = split(line, " ");
  const auto version = words.size() == 4 ? parse_integer(words[2]) : std::nullopt;
  if (!version || line != header(*version, bytes)) return std::nullopt;
  if (*version > checkpoint_format)
    throw InputError(fmt::format("the checkpoint has format {}, from a newer strider", *version));
  try {
    return *version == 1 ? read_format_1(std::move(bytes)) : checkpoint_of(Json::from_cbor(bytes));
  } catch (const cereal::Exception&) {
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace strider
