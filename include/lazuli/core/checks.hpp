#pragma once

#include "lazuli/core/config.hpp"
#include "lazuli/core/errors.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// Each throws ShapeError with a message that names the operation and the shapes.
[[noreturn]] LAZULI_API void throwMismatch(const char* operation, Index rows, Index cols, Index otherRows,
                                           Index otherCols);
[[noreturn]] LAZULI_API void throwBadShape(const char* operation, const char* needs, Index rows, Index cols);
[[noreturn]] LAZULI_API void throwOutside(const char* operation, Index row, Index col, Index partRows, Index partCols,
                                          Index rows, Index cols);

template <class A, class B>
LAZULI_INLINE void requireSameShape(const char* operation, const A& a, const B& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) throwMismatch(operation, a.rows(), a.cols(), b.rows(), b.cols());
}

template <class A>
LAZULI_INLINE void requireSquare(const char* operation, const A& a) {
  if (a.rows() != a.cols()) throwBadShape(operation, "a square matrix", a.rows(), a.cols());
}

LAZULI_INLINE void requireNonNegative(const char* operation, Index rows, Index cols) {
  if ((rows | cols) < 0) throwBadShape(operation, "sizes that are not negative", rows, cols);
}

LAZULI_INLINE void requireInside(const char* operation, Index row, Index col, Index partRows, Index partCols,
                                 Index rows, Index cols) {
  if ((row | col | partRows | partCols) < 0 || partRows > rows - row || partCols > cols - col) {
    throwOutside(operation, row, col, partRows, partCols, rows, cols);
  }
}

/// The one check that NDEBUG removes, as in Eigen, since element loops cannot afford it.
template <class A>
LAZULI_INLINE void checkElement([[maybe_unused]] const A& a, [[maybe_unused]] Index row, [[maybe_unused]] Index col) {
#ifndef NDEBUG
  requireInside("element access", row, col, 1, 1, a.rows(), a.cols());
#endif
}

}  // namespace lazuli::detail
