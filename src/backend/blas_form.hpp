#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "backend/view.hpp"

// How strided views map to the arguments of BLAS, for the host and cuBLAS alike.

namespace lazuli::detail {

enum class Triangle : std::uint8_t { UnitLower, Upper };

enum class BlasOp : char { Plain = 'N', Transpose = 'T', Adjoint = 'C' };

/// A view as op(a column-major matrix with leading dimension `leading`).
struct BlasMatrix {
  BlasOp op;
  Index leading;
};

inline std::optional<Index> columnMajorLeading(const View& view) {
  const Index least = std::max<Index>(view.rows, 1);
  if (view.rows > 1 && view.rowStride != 1) return std::nullopt;
  if (view.cols <= 1) return least;
  return view.colStride >= least ? std::optional(view.colStride) : std::nullopt;
}

/// Empty where BLAS cannot describe the view, which must then be packed.
inline std::optional<BlasMatrix> findBlasMatrix(const View& view) {
  if (const auto leading = columnMajorLeading(view); leading && !view.conjugate) {
    return BlasMatrix{BlasOp::Plain, *leading};
  }
  if (const auto leading = columnMajorLeading(view.transposed())) {
    return BlasMatrix{view.conjugate ? BlasOp::Adjoint : BlasOp::Transpose, *leading};
  }
  return std::nullopt;
}

inline BlasMatrix blasMatrix(const View& view) {
  if (const auto matrix = findBlasMatrix(view)) return *matrix;
  throw Error("a view reached BLAS with strides that it cannot take");
}

/// c = alpha * a * b + beta * c. With beta = 0, c is not read.
struct Gemm {
  Number alpha;
  View a;
  View b;
  Number beta;
  View c;

  /// The same product with c as a column where it is a vector, and otherwise column-major if it can be.
  Gemm oriented() const {
    const bool keep = c.cols == 1 || (c.rows != 1 && columnMajorLeading(c));
    return keep ? *this : Gemm{alpha, b.transposed(), a.transposed(), beta, c.transposed()};
  }
};

/// The arguments of gemv for an oriented product whose c is a column.
struct GemvForm {
  BlasMatrix a;
  Index storedRows;
  Index storedCols;
  Index xStride;
  Index yStride;

  explicit GemvForm(const Gemm& product)
      : a(blasMatrix(product.a)),
        storedRows(a.op == BlasOp::Plain ? product.a.rows : product.a.cols),
        storedCols(a.op == BlasOp::Plain ? product.a.cols : product.a.rows),
        xStride(product.b.rows > 1 ? product.b.rowStride : 1),
        yStride(product.c.rows > 1 ? product.c.rowStride : 1) {}
};

/// The arguments of trsm for b = inverse(triangle of t) * b, with either matrix in either order.
struct TrsmForm {
  bool onTheLeft;
  bool storedLower;
  bool unitDiagonal;
  BlasMatrix t;
  Index rows;
  Index cols;
  Index leading;

  TrsmForm(const View& matrix, Triangle triangle, const View& b)
      : onTheLeft(columnMajorLeading(b).has_value()),
        storedLower((triangle == Triangle::UnitLower) == onTheLeft),
        unitDiagonal(triangle == Triangle::UnitLower),
        t(blasMatrix(onTheLeft ? matrix : matrix.transposed())),
        rows(onTheLeft ? b.rows : b.cols),
        cols(onTheLeft ? b.cols : b.rows),
        leading(blasMatrix(onTheLeft ? b : b.transposed()).leading) {
    if (t.op != BlasOp::Plain) storedLower = !storedLower;
  }
};

}  // namespace lazuli::detail
