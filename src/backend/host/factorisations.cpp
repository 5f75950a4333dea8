#include "backend/host/factorisations.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>

#include "backend/host/blas.hpp"
#include "backend/host/fortran.hpp"
#include "backend/host/movement.hpp"
#include "backend/host/tasks.hpp"

namespace lazuli::detail::host {
namespace {

/// Up to this many columns, plain loops beat calls to BLAS.
constexpr Index plainColumns = 16;

template <class T>
RealOf<T> magnitude(T x) {
  return std::abs(std::real(x)) + std::abs(std::imag(x));
}

template <class T>
bool allFinite(const View& matrix) {
  std::atomic<bool> finite{true};
  const auto* parts = static_cast<const RealOf<T>*>(matrix.data);
  const Index count = matrix.size() * (isComplex<T> ? 2 : 1);
  Grid::of(Window::whole(count, 1), taskElements).forEachInParallel([&](const Window& w) {
    int found = 0;
    for (Index k = 0; k < w.rows; ++k) found |= std::isfinite(parts[w.origin.row + k]) ? 0 : 1;
    if (found != 0) finite = false;
  });
  return finite;
}

/// LU by division, which no finite pivot can overflow. Optimised LAPACKs multiply by a reciprocal, or skip the column.
template <class T>
class CarefulLu {
 public:
  CarefulLu(const View& matrix, std::int32_t* swaps) : a_(matrix), swaps_(swaps) {}

  // NOLINTNEXTLINE(misc-no-recursion): the columns halve each time
  void factor(Index first, Index end) {
    if (end - first <= plainColumns) {
      for (Index k = first; k < end; ++k) eliminate(k, end);
      return;
    }
    const Index middle = (first + end) / 2;
    const Index half = middle - first;
    const Index below = a_.rows - middle;
    factor(first, middle);
    const View upper = a_.block(first, middle, half, end - middle);
    solveTriangular(a_.block(first, first, half, half), Triangle::UnitLower, upper);
    multiply({-1, a_.block(middle, first, below, half), upper, 1, a_.block(middle, middle, below, end - middle)});
    factor(middle, end);
  }

 private:
  T* column(Index j) const { return &a_.at<T>(0, j); }

  void eliminate(Index k, Index end) {
    const Index n = a_.rows;
    T* l = column(k);
    const Index pivot = std::max_element(l + k, l + n, [](T x, T y) { return magnitude(x) < magnitude(y); }) - l;
    swaps_[k] = static_cast<std::int32_t>(pivot);
    for (Index j = 0; pivot != k && j < n; ++j) std::swap(column(j)[k], column(j)[pivot]);
    const T divisor = l[k];
    if (divisor == T(0)) return;
    for (Index i = k + 1; i < n; ++i) l[i] /= divisor;
    for (Index j = k + 1; j < end; ++j) {
      T* target = column(j);
      const T u = target[k];
      for (Index i = k + 1; i < n; ++i) target[i] -= l[i] * u;
    }
  }

  View a_;
  std::int32_t* swaps_;
};

/// False if a pivot was too small or too large for its reciprocal to be trusted.
template <class T>
bool factorByLapack(const View& a, std::int32_t* swaps) {
  int info = 0;
  formFor<T>(sgetrf_, dgetrf_, cgetrf_, zgetrf_)(size(a.rows), size(a.rows), static_cast<T*>(a.data), size(a.colStride),
                                                 swaps, &info);
  constexpr RealOf<T> least = 2 * std::numeric_limits<RealOf<T>>::min();
  for (Index k = 0; k < a.rows; ++k) {
    --swaps[k];
    const RealOf<T> pivot = magnitude(a.at<T>(k, k));
    if (pivot != 0 && !(pivot >= least && pivot <= 1 / least)) return false;
  }
  return true;
}

template <class T>
LuSummary factorAs(const LuProblem& problem) {
  const View& a = problem.factors;
  const Index n = a.rows;
  LuSummary summary;
  copy(a, problem.source);
  if (!allFinite<T>(a)) {
    std::iota(problem.swaps, problem.swaps + n, 0);
    summary.nonFiniteSource = 1;
    return summary;
  }
  if (n <= plainColumns || !factorByLapack<T>(a, problem.swaps)) {
    if (n > plainColumns) copy(a, problem.source);
    CarefulLu<T>(a, problem.swaps).factor(0, n);
  }
  for (Index k = 0; k < n; ++k) {
    const T pivot = a.at<T>(k, k);
    summary = summary.merged(LuSummary::ofPivot(std::real(pivot), std::imag(pivot), k, problem.swaps[k] != k));
  }
  return summary;
}

}  // namespace

void factorLu(const LuProblem& problem) {
  *problem.summary = withFieldType(problem.factors.type, [&]<class T>() { return factorAs<T>(problem); });
}

void orderRows(Index* order, const std::int32_t* swaps, Index n) {
  std::iota(order, order + n, Index{0});
  for (Index k = 0; k < n; ++k) std::swap(order[k], order[swaps[k]]);
}

void factorCholesky(const View& matrix, std::int32_t* status) {
  withFieldType(matrix.type, [&]<class T>() {
    formFor<T>(spotrf_, dpotrf_, cpotrf_, zpotrf_)("L", size(matrix.rows), static_cast<T*>(matrix.data),
                                                   size(blasMatrix(matrix).leading), status, 1);
  });
}

}  // namespace lazuli::detail::host
