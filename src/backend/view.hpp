#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "lazuli/core/errors.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// An untyped matrix in one backend's memory. Strides count elements.
struct View {
  void* data = nullptr;
  ScalarType type = ScalarType::Double;
  Index rows = 0;
  Index cols = 0;
  Index rowStride = 1;  ///< From (i, j) to (i + 1, j).
  Index colStride = 0;  ///< From (i, j) to (i, j + 1).
  bool conjugate = false;

  static View columnMajor(void* data, ScalarType type, Index rows, Index cols) {
    return {data, type, rows, cols, 1, rows};
  }

  Index size() const { return rows * cols; }
  Index bytes() const { return size() * sizeOf(type); }

  /// Whether the elements are one gapless run, column after column.
  bool isFlat() const { return (rows <= 1 || rowStride == 1) && (cols <= 1 || colStride == rows); }

  /// Whether neighbours in memory lie along a row rather than down a column.
  bool runsAcross() const { return cols > 1 && (rows == 1 || std::abs(colStride) < std::abs(rowStride)); }

  /// The bytes that the elements lie within, as [first, end) from `data`.
  std::pair<Index, Index> byteRange() const {
    const Index down = (rows - 1) * rowStride;
    const Index across = (cols - 1) * colStride;
    return {(std::min<Index>(down, 0) + std::min<Index>(across, 0)) * sizeOf(type),
            (std::max<Index>(down, 0) + std::max<Index>(across, 0) + 1) * sizeOf(type)};
  }

  View transposed() const { return {data, type, cols, rows, colStride, rowStride, conjugate}; }

  View block(Index row, Index col, Index blockRows, Index blockCols) const {
    void* first = static_cast<std::byte*>(data) + (row * rowStride + col * colStride) * sizeOf(type);
    return {first, type, blockRows, blockCols, rowStride, colStride, conjugate};
  }

  template <class T>
  T& at(Index row, Index col) const {
    return static_cast<T*>(data)[row * rowStride + col * colStride];
  }
};

/// Turns two views of one shape so that `to` runs down, and makes them single columns if both are gapless.
inline void orientForCopy(View& to, View& from) {
  if (to.runsAcross()) {
    to = to.transposed();
    from = from.transposed();
  }
  if (to.isFlat() && from.isFlat()) {
    to = View::columnMajor(to.data, to.type, to.size(), 1);
    from = {from.data, from.type, to.rows, 1, 1, to.rows, from.conjugate};
  }
}

/// Calls `function.template operator()<T>()` with the floating-point type, real or complex, that `type` names.
template <class Function>
decltype(auto) withFieldType(ScalarType type, Function&& function) {
  switch (type) {
    case ScalarType::Float: return function.template operator()<float>();
    case ScalarType::Double: return function.template operator()<double>();
    case ScalarType::ComplexFloat: return function.template operator()<std::complex<float>>();
    case ScalarType::ComplexDouble: return function.template operator()<std::complex<double>>();
    default: throw Error("this operation needs floating-point scalars");
  }
}

/// Picks the S, D, C or Z form of a BLAS or LAPACK routine.
template <class T, class... Forms>
auto formFor(Forms... forms) {
  return std::get<static_cast<std::size_t>(scalarTypeOf<T>())>(std::tuple(forms...));
}

/// As withFieldType, for every scalar type.
template <class Function>
decltype(auto) withScalarType(ScalarType type, Function&& function) {
  if (type == ScalarType::Int32) return function.template operator()<int>();
  if (type == ScalarType::Int64) return function.template operator()<std::int64_t>();
  if (type == ScalarType::Bool) return function.template operator()<bool>();
  return withFieldType(type, function);
}

}  // namespace lazuli::detail
