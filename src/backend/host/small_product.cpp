#include "backend/host/small_product.hpp"

#include "lazuli/portable/math.hpp"

namespace lazuli::detail::host {
namespace {

template <class T>
T times(T x, T y) {
  if constexpr (isComplex<T>) {
    return {x.real() * y.real() - x.imag() * y.imag(), x.real() * y.imag() + x.imag() * y.real()};
  } else {
    return x * y;
  }
}

template <class T>
T entry(const View& view, Index i, Index j) {
  using lazuli_portable::conj;
  return isComplex<T> && view.conjugate ? conj(view.at<T>(i, j)) : view.at<T>(i, j);
}

template <class T>
void multiplyAs(const Gemm& p) {
  const T alpha = scalarFrom<T>(p.alpha);
  const T beta = scalarFrom<T>(p.beta);
  for (Index j = 0; j < p.c.cols; ++j) {
    for (Index i = 0; i < p.c.rows; ++i) {
      T sum(0);
      for (Index k = 0; k < p.a.cols; ++k) sum += times(entry<T>(p.a, i, k), entry<T>(p.b, k, j));
      if (alpha != T(1)) sum = times(alpha, sum);
      T& c = p.c.at<T>(i, j);
      c = beta == T(0) ? sum : sum + times(beta, c);
    }
  }
}

}  // namespace

void multiplyDirectly(const Gemm& product) {
  withScalarType(product.c.type, [&]<class T>() {
    if constexpr (!std::is_same_v<T, bool>) multiplyAs<T>(product);
  });
}

}  // namespace lazuli::detail::host
