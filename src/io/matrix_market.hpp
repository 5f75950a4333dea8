#pragma once

#include <cstdint>
#include <optional>

#include "backend/view.hpp"
#include "io/line_reader.hpp"
#include "io/words.hpp"

namespace lazuli::detail {

/// Reads the Matrix Market format: every layout, field and symmetry, with repeated coordinates summed.
class MatrixMarketReader {
 public:
  /// Reads the banner and the sizes.
  explicit MatrixMarketReader(LineReader& lines);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  bool isComplex() const { return field_ == Field::Complex; }

  /// Adds the entries to a matrix of zeros on the host.
  void readEntries(const View& matrix);

 private:
  enum class Field : std::uint8_t { Real, Integer, Complex, Pattern };
  enum class Symmetry : std::uint8_t { General, Symmetric, SkewSymmetric, Hermitian };

  void readBanner();
  void readSizes();
  std::optional<Words> nextData();
  Words nextEntry(Index read, Index total);

  template <class T>
  T readValue(Words& words) const;
  template <class T>
  void place(const View& matrix, Index row, Index col, T value) const;
  template <class T>
  void readCoordinates(const View& matrix);
  template <class T>
  void readArray(const View& matrix);

  LineReader& lines_;
  bool coordinate_ = false;
  Field field_ = Field::Real;
  Symmetry symmetry_ = Symmetry::General;
  Index rows_ = 0;
  Index cols_ = 0;
  Index entries_ = 0;
};

}  // namespace lazuli::detail
