#pragma once

#include <cstddef>
#include <type_traits>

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

/// The same for every scalar type.
template <class Function>
decltype(auto) withScalarType(ScalarType type, Function&& function) {
  if (type == ScalarType::Int32) return function.template operator()<int>();
  return withFieldType(type, function);
}

}  // namespace lazuli::detail
