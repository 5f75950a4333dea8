#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

// Public matrices, which are other people's work and so are kept outside the project.

namespace lazuli::test {

inline std::filesystem::path dataFolder() {
  const char* chosen = std::getenv("LAZULI_TEST_DATA");
  return chosen != nullptr ? chosen : "../shared/data";
}

#define LAZULI_NEEDS_DATA()                                   \
  if (!std::filesystem::exists(::lazuli::test::dataFolder())) \
  GTEST_SKIP() << "there is no test data in " << ::lazuli::test::dataFolder() << "; set LAZULI_TEST_DATA"

/// One line of an expected.tsv, by the names of its columns.
struct Expectation {
  std::map<std::string, std::string> cells;
  std::string path;

  const std::string& text(const std::string& column) const { return cells.at(column); }
  double number(const std::string& column) const { return std::stod(text(column)); }
};

inline std::vector<Expectation> expectations(const std::string& folder) {
  const auto split = [](const std::string& line) {
    std::vector<std::string> cells;
    std::istringstream stream(line);
    for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
    return cells;
  };
  std::ifstream file(dataFolder() / folder / "expected.tsv");
  std::string line;
  std::getline(file, line);
  const std::vector<std::string> names = split(line);
  std::vector<Expectation> all;
  while (std::getline(file, line)) {
    const std::vector<std::string> cells = split(line);
    Expectation& row = all.emplace_back();
    for (std::size_t k = 0; k < cells.size(); ++k) row.cells[names.at(k)] = cells[k];
    row.path = dataFolder() / folder / row.text("file");
  }
  return all;
}

}  // namespace lazuli::test
