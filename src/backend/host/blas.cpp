#include "backend/host/blas.hpp"

#include <cmath>

#include "backend/host/fortran.hpp"
#include "lazuli/portable/math.hpp"

namespace lazuli::detail::host {
namespace {

ByReference<char> flag(BlasMatrix matrix) { return {static_cast<char>(matrix.op)}; }
Flag side(bool left) { return left ? "L" : "R"; }
Flag half(bool lower) { return lower ? "L" : "U"; }

template <class T>
ByReference<T> scalar(Number value) {
  return {scalarFrom<T>(value)};
}

template <class T>
T* elements(const View& view) {
  return static_cast<T*>(view.data);
}

template <class T>
void applyTriangle(TrsmRoutine<T>* onMatrix, TrsvRoutine<T>* onVector, Number alpha, const View& matrix,
                   Triangle triangle, const View& b) {
  const TrsmForm form(matrix, triangle, b);
  const Flag diagonal = form.unitDiagonal ? "U" : "N";
  if (form.onTheLeft && form.cols == 1 && alpha == 1.0) {
    onVector(half(form.storedLower), flag(form.t), diagonal, size(form.rows), elements<T>(matrix), size(form.t.leading),
             elements<T>(b), size(1), 1, 1, 1);
  } else {
    onMatrix(side(form.onTheLeft), half(form.storedLower), flag(form.t), diagonal, size(form.rows), size(form.cols),
             scalar<T>(alpha), elements<T>(matrix), size(form.t.leading), elements<T>(b), size(form.leading), 1, 1, 1,
             1);
  }
}

/// Optimised BLAS multiplies by reciprocals of the diagonal, which overflow for subnormal elements.
template <class T>
bool hasSubnormalDiagonal(const View& matrix) {
  for (Index k = 0; k < matrix.rows; ++k) {
    const T x = matrix.at<T>(k, k);
    if (std::fpclassify(std::abs(std::real(x)) + std::abs(std::imag(x))) == FP_SUBNORMAL) return true;
  }
  return false;
}

template <class T>
void substitute(const View& matrix, bool lower, const View& b) {
  const Index n = matrix.rows;
  const auto entry = [&](Index i, Index k) {
    using lazuli_portable::conj;
    return matrix.conjugate ? conj(matrix.at<T>(i, k)) : matrix.at<T>(i, k);
  };
  for (Index j = 0; j < b.cols; ++j) {
    for (Index step = 0; step < n; ++step) {
      const Index k = lower ? step : n - 1 - step;
      const T x = b.at<T>(k, j) /= entry(k, k);
      for (Index i = lower ? k + 1 : 0; i < (lower ? n : k); ++i) b.at<T>(i, j) -= entry(i, k) * x;
    }
  }
}

}  // namespace

void multiply(const Gemm& product) {
  const Gemm p = product.oriented();
  withFieldType(p.c.type, [&]<class T>() {
    if (p.c.cols == 1) {
      const GemvForm form(p);
      formFor<T>(sgemv_, dgemv_, cgemv_, zgemv_)(flag(form.a), size(form.storedRows), size(form.storedCols),
                                                 scalar<T>(p.alpha), elements<T>(p.a), size(form.a.leading),
                                                 elements<T>(p.b), size(form.xStride), scalar<T>(p.beta),
                                                 elements<T>(p.c), size(form.yStride), 1);
      return;
    }
    const BlasMatrix a = blasMatrix(p.a);
    const BlasMatrix b = blasMatrix(p.b);
    formFor<T>(sgemm_, dgemm_, cgemm_, zgemm_)(flag(a), flag(b), size(p.c.rows), size(p.c.cols), size(p.a.cols),
                                               scalar<T>(p.alpha), elements<T>(p.a), size(a.leading), elements<T>(p.b),
                                               size(b.leading), scalar<T>(p.beta), elements<T>(p.c),
                                               size(blasMatrix(p.c).leading), 1, 1);
  });
}

void multiplySelfAdjoint(const Gemm& product, Triangle triangle) {
  const SymmForm form(product, triangle);
  withFieldType(product.c.type, [&]<class T>() {
    if (form.onTheLeft && form.cols == 1) {
      formFor<T>(ssymv_, dsymv_, chemv_, zhemv_)(half(form.storedLower), size(form.rows), scalar<T>(product.alpha),
                                                 elements<T>(product.a), size(form.aLeading), elements<T>(product.b),
                                                 size(1), scalar<T>(product.beta), elements<T>(product.c), size(1), 1);
      return;
    }
    formFor<T>(ssymm_, dsymm_, chemm_, zhemm_)(
        side(form.onTheLeft), half(form.storedLower), size(form.rows), size(form.cols), scalar<T>(product.alpha),
        elements<T>(product.a), size(form.aLeading), elements<T>(product.b), size(form.bLeading),
        scalar<T>(product.beta), elements<T>(product.c), size(form.cLeading), 1, 1);
  });
}

void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b) {
  withFieldType(b.type, [&]<class T>() {
    applyTriangle<T>(formFor<T>(strmm_, dtrmm_, ctrmm_, ztrmm_), formFor<T>(strmv_, dtrmv_, ctrmv_, ztrmv_), alpha,
                     matrix, triangle, b);
  });
}

void solveTriangular(const View& matrix, Triangle triangle, const View& b) {
  withFieldType(b.type, [&]<class T>() {
    if (!hasUnitDiagonal(triangle) && hasSubnormalDiagonal<T>(matrix))
      return substitute<T>(matrix, isLower(triangle), b);
    applyTriangle<T>(formFor<T>(strsm_, dtrsm_, ctrsm_, ztrsm_), formFor<T>(strsv_, dtrsv_, ctrsv_, ztrsv_), 1, matrix,
                     triangle, b);
  });
}

void updateRank(const RankUpdate& update) {
  const BlasMatrix a = blasMatrix(update.a);
  withFieldType(update.c.type, [&]<class T>() {
    formFor<T>(ssyrk_, dsyrk_, cherk_, zherk_)(half(isLower(update.triangle)), flag(a), size(update.c.rows),
                                               size(update.a.cols), scalar<RealOf<T>>(update.alpha),
                                               elements<T>(update.a), size(a.leading), scalar<RealOf<T>>(update.beta),
                                               elements<T>(update.c), size(blasMatrix(update.c).leading), 1, 1);
  });
}

}  // namespace lazuli::detail::host
