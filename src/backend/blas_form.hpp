#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "backend/view.hpp"
#include "lazuli/core/triangle.hpp"

// How strided views map to the arguments of BLAS, for the host and cuBLAS alike.

namespace lazuli::detail {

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

/// The arguments of trsm or trmm for a triangle of t to the left of b, with either matrix in either order.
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
        storedLower(isLower(triangle) == onTheLeft),
        unitDiagonal(hasUnitDiagonal(triangle)),
        t(blasMatrix(onTheLeft ? matrix : matrix.transposed())),
        rows(onTheLeft ? b.rows : b.cols),
        cols(onTheLeft ? b.cols : b.rows),
        leading(blasMatrix(onTheLeft ? b : b.transposed()).leading) {
    if (t.op != BlasOp::Plain) storedLower = !storedLower;
  }
};

/// The arguments of symm or hemm for a product whose `a` is self-adjoint, and whose three views are all column-major
/// or all row-major. Read in the other order, the product has its self-adjoint matrix on the right.
struct SymmForm {
  bool onTheLeft;
  bool storedLower;
  Index rows;
  Index cols;
  Index aLeading;
  Index bLeading;
  Index cLeading;

  SymmForm(const Gemm& product, Triangle triangle)
      : onTheLeft(columnMajorLeading(product.a) && columnMajorLeading(product.b) && columnMajorLeading(product.c)),
        storedLower(isLower(triangle) == onTheLeft),
        rows(stored(product.c).rows),
        cols(stored(product.c).cols),
        aLeading(blasMatrix(stored(product.a)).leading),
        bLeading(blasMatrix(stored(product.b)).leading),
        cLeading(blasMatrix(stored(product.c)).leading) {}

 private:
  View stored(const View& view) const { return onTheLeft ? view : view.transposed(); }
};

/// One triangle of c = alpha * a * adjoint(a) + beta * c. `c` is column-major, and `a` is column-major or the adjoint
/// of a column-major matrix.
struct RankUpdate {
  double alpha;
  View a;
  double beta;
  View c;
  Triangle triangle;
};

}  // namespace lazuli::detail
