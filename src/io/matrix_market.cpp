#include "io/matrix_market.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lazuli/portable/math.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return result;
}

/// Which of the choices the next word is, in any case.
std::size_t readChoice(Words& words, const LineReader& lines, const char* what,
                       std::initializer_list<std::string_view> choices) {
  const std::string_view word = words.word(what);
  const auto* found = std::ranges::find(choices, lowerCase(word));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  std::string listed;
  for (const std::string_view choice : choices) listed += (listed.empty() ? "" : ", ") + std::string(choice);
  lines.fail(what + (", " + Words::quoted(word)) + ", is not one of: " + listed);
}

/// Refuses what would be lost beyond rounding.
template <class T, class From>
T narrowed(From value, const LineReader& lines) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto result = static_cast<T>(value);
    if (std::isinf(result) && !std::isinf(value)) lines.fail("the value is too large for a float");
    return result;
  } else {
    const auto wide = static_cast<long double>(value);
    if (!(wide >= std::numeric_limits<T>::min() && wide <= std::numeric_limits<T>::max()) || wide != std::trunc(wide)) {
      lines.fail("the value is not one that the matrix's integer type can hold");
    }
    return static_cast<T>(value);
  }
}

template <class T>
T summed(T x, T y, const LineReader& lines) {
  if constexpr (FieldScalar<T>) {
    return x == T(0) ? y : x + y;  // keeps the sign of a lone zero
  } else {
    return narrowed<T>(static_cast<long double>(x) + static_cast<long double>(y), lines);
  }
}

}  // namespace

MatrixMarketReader::MatrixMarketReader(LineReader& lines) : lines_(lines) {
  readBanner();
  readSizes();
}

void MatrixMarketReader::readBanner() {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  std::optional<std::string_view> line = lines_.next();
  if (line && line->starts_with(byteOrderMark)) line->remove_prefix(byteOrderMark.size());
  while (line && Words(*line, lines_).empty()) line = lines_.next();
  if (!line) lines_.fail("the file is empty");

  Words words(*line, lines_);
  const std::string_view first = words.word("the banner");
  if (const std::string name = lowerCase(first); name != "%%matrixmarket" && name != "%matrixmarket") {
    lines_.fail("a Matrix Market file is ASCII or UTF-8 text that starts with %%MatrixMarket, not " +
                Words::quoted(first));
  }
  readChoice(words, lines_, "the object", {"matrix"});
  coordinate_ = readChoice(words, lines_, "the layout", {"array", "coordinate"}) == 1;
  field_ = static_cast<Field>(
      readChoice(words, lines_, "the field", {"real", "integer", "complex", "pattern", "double"}) % 4);
  symmetry_ = static_cast<Symmetry>(
      readChoice(words, lines_, "the symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"}));
  words.requireEnd("the symmetry");
  if (field_ == Field::Pattern && !coordinate_) lines_.fail("a pattern needs the coordinate layout");
}

void MatrixMarketReader::readSizes() {
  std::optional<Words> words = nextData();
  if (!words) lines_.fail("the file ends before the sizes");
  rows_ = words->integer("the number of rows");
  cols_ = words->integer("the number of columns");
  if (coordinate_) entries_ = words->integer("the number of entries");
  words->requireEnd("the sizes");
  if (rows_ < 0 || cols_ < 0 || entries_ < 0) lines_.fail("a size is negative");
  if (symmetry_ != Symmetry::General && rows_ != cols_) {
    lines_.fail("a matrix with a symmetry must be square, not " + shapeText(rows_, cols_));
  }
}

std::optional<Words> MatrixMarketReader::nextData() {
  while (const auto line = lines_.next()) {
    if (Words words(*line, lines_); !words.empty() && !words.startsWith('%')) return words;
  }
  return std::nullopt;
}

Words MatrixMarketReader::nextEntry(Index read, Index total) {
  if (const auto words = nextData()) return *words;
  lines_.fail("the file ends after " + std::to_string(read) + " of " + std::to_string(total) + " entries");
}

template <class T>
T MatrixMarketReader::readValue(Words& words) const {
  using Real = RealOf<T>;
  T value(1);
  if (field_ == Field::Integer && !FieldScalar<T>) {
    value = narrowed<Real>(words.integer("the value"), lines_);
  } else if (field_ != Field::Pattern) {
    value = narrowed<Real>(words.real("the value"), lines_);
  }
  if constexpr (detail::isComplex<T>) {
    if (field_ == Field::Complex) value.imag(narrowed<Real>(words.real("the imaginary part"), lines_));
  }
  words.requireEnd("the entry");
  return value;
}

template <class T>
void MatrixMarketReader::place(const View& matrix, Index row, Index col, T value) const {
  using lazuli_portable::conj;
  T& element = matrix.at<T>(row, col);
  element = summed(element, value, lines_);
  if (symmetry_ == Symmetry::General) return;
  T image = symmetry_ == Symmetry::Hermitian ? conj(element) : element;
  if (symmetry_ == Symmetry::SkewSymmetric) {
    if constexpr (FieldScalar<T>) {
      image = -element;
    } else {
      image = narrowed<T>(-static_cast<long double>(element), lines_);
    }
  }
  if (row != col) {
    matrix.at<T>(col, row) = image;
  } else if (image != element && !lazuli_portable::isNaN(element)) {
    lines_.fail(symmetry_ == Symmetry::Hermitian ? "the diagonal of a Hermitian matrix must be real"
                                                 : "the diagonal of a skew-symmetric matrix must be 0");
  }
}

template <class T>
void MatrixMarketReader::readCoordinates(const View& matrix) {
  // Either triangle may be given. An entry that is given in both would silently double.
  std::vector<bool> given(symmetry_ == Symmetry::General ? 0 : asSize(rows_ * cols_));
  for (Index read = 0; read < entries_; ++read) {
    Words words = nextEntry(read, entries_);
    const Index row = words.integer("the row");
    const Index col = words.integer("the column");
    const auto entry = [&] { return "entry (" + std::to_string(row) + ", " + std::to_string(col) + ")"; };
    if (row < 1 || row > rows_ || col < 1 || col > cols_) {
      lines_.fail(entry() + " is outside the " + shapeText(rows_, cols_) + " matrix, whose indices start at 1");
    }
    if (!given.empty() && row != col) {
      if (given[asSize(col - 1 + (row - 1) * rows_)])
        lines_.fail(entry() + " repeats its mirror image, which the symmetry implies");
      given[asSize(row - 1 + (col - 1) * rows_)] = true;
    }
    place(matrix, row - 1, col - 1, readValue<T>(words));
  }
}

template <class T>
void MatrixMarketReader::readArray(const View& matrix) {
  const bool general = symmetry_ == Symmetry::General;
  const Index skipped = symmetry_ == Symmetry::SkewSymmetric ? 1 : 0;
  entries_ = general ? rows_ * cols_ : rows_ * (rows_ + 1) / 2 - skipped * rows_;
  for (Index col = 0, read = 0; read < entries_; ++col) {
    for (Index row = general ? 0 : col + skipped; row < rows_; ++row, ++read) {
      Words words = nextEntry(read, entries_);
      place(matrix, row, col, readValue<T>(words));
    }
  }
}

void MatrixMarketReader::readEntries(const View& matrix) {
  withScalarType(matrix.type, [&]<class T>() { coordinate_ ? readCoordinates<T>(matrix) : readArray<T>(matrix); });
  if (nextData())
    lines_.fail("there are more than the " + std::to_string(entries_) + " entries that the sizes declare");
}

}  // namespace lazuli::detail
