#pragma once

#include <Eigen/Dense>
#include <sstream>
#include <string>
#include <vector>

#include "support/testing.hpp"

// Twins are functions that are compiled twice from one text, once for each library, and must note the same values.
// A test includes that text inside each of the namespaces `ours` and `theirs`.

namespace lazuli::test {

class Notes {
 public:
  template <class E>
  void add(const char* text, const E& value) {
    notes_.push_back({text, valuesOf(value)});
  }
  void add(const char* text, const std::string& value) { notes_.push_back({text + (": " + value), {}}); }

  void expectSameAs(const Notes& expected, double roundings) const {
    ASSERT_EQ(notes_.size(), expected.notes_.size());
    ASSERT_FALSE(notes_.empty());
    for (std::size_t k = 0; k < notes_.size(); ++k) {
      EXPECT_EQ(notes_[k].text, expected.notes_[k].text);
      EXPECT_TRUE(closeValues(notes_[k].values, expected.notes_[k].values, roundings)) << notes_[k].text;
    }
  }

 private:
  struct Note {
    std::string text;
    Values values;
  };
  std::vector<Note> notes_;
};

using Twin = void (*)(Notes& notes, Index rows, Index cols);

/// At a size that runs inline on the host, and at one that is tiled.
inline void expectTwinsAgree(Twin ours, Twin theirs, double roundings = 64) {
  for (const auto [rows, cols] : {detail::Position{7, 5}, detail::Position{233, 171}}) {
    SCOPED_TRACE(std::to_string(rows) + " x " + std::to_string(cols));
    Notes actual;
    Notes expected;
    ours(actual, rows, cols);
    theirs(expected, rows, cols);
    actual.expectSameAs(expected, roundings);
  }
}

template <class E>
std::string printed(const E& value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

}  // namespace lazuli::test

#define NOTE(...) notes.add(#__VA_ARGS__, __VA_ARGS__)
/// Runs a statement, and notes the matrix that it changes.
#define NOTE_AFTER(matrix, ...) ((__VA_ARGS__), notes.add(#__VA_ARGS__, matrix))

#define TWIN_TEST(suite, name, ...) \
  TEST(suite, name) { lazuli::test::expectTwinsAgree(ours::__VA_ARGS__, theirs::__VA_ARGS__); }

namespace ours {
using namespace lazuli;
using lazuli::test::Cd, lazuli::test::Cf, lazuli::test::Notes, lazuli::test::printed, lazuli::test::randomMatrix;
}  // namespace ours

namespace theirs {
using namespace Eigen;
using Eigen::indexing::all, Eigen::indexing::last, Eigen::indexing::lastN;
using lazuli::test::Cd, lazuli::test::Cf, lazuli::test::Notes, lazuli::test::printed, lazuli::test::randomMatrix;
}  // namespace theirs
