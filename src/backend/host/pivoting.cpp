#include "backend/host/pivoting.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "backend/host/blas.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail::host {
namespace {

using Eigen::numext::conj;

/// A panel's columns are brought up to date one at a time, and the rest of the matrix once a panel.
template <class T>
class PivotedLdlt {
 public:
  PivotedLdlt(const View& matrix, Index* order)
      : a_(matrix),
        n_(matrix.rows),
        order_(order),
        room_(asSize(n_ * std::min(n_, panelWidth))),
        scaled_(View::columnMajor(room_.data(), matrix.type, n_, std::min(n_, panelWidth))) {
    for (Index i = 0; i < n_; ++i) diagonal_.push_back({std::real(at(i, i)), std::abs(std::real(at(i, i)))});
  }

  bool factor() {
    for (Index first = 0; first < n_; first += panelWidth) {
      const Index end = std::min(first + panelWidth, n_);
      Index k = first;
      while (k < end && movePivotTo(k, first)) eliminate(k++, first);
      for (Index col = k; col < n_; col += updateWidth) update(col, std::min(updateWidth, n_ - col), first, k);
      if (k < end) return dropRemainder(k);
    }
    return true;
  }

 private:
  using Real = RealOf<T>;
  static constexpr Index panelWidth = 64;
  static constexpr Index updateWidth = 256;
  static constexpr Real epsilon = std::numeric_limits<Real>::epsilon();

  struct Diagonal {
    Real value;
    Real terms;  ///< The sum of the magnitudes that made it, which bounds its rounding error.
  };

  T& at(Index i, Index j) const { return a_.at<T>(i, j); }
  Diagonal& diagonal(Index i) { return diagonal_[asSize(i)]; }

  /// False if no pivot is left.
  bool movePivotTo(Index k, Index first) {
    const Real noise = 2 * epsilon * std::sqrt(static_cast<Real>(k));
    Index p = -1;
    Real largest = 0;
    for (Index i = k; i < n_; ++i) {
      const Real magnitude = std::abs(diagonal(i).value);
      if (magnitude <= largest || magnitude <= noise * diagonal(i).terms) continue;
      largest = magnitude;
      p = i;
    }
    if (p > k) exchange(k, p, first);
    return p >= 0;
  }

  void exchange(Index k, Index p, Index first) {
    std::swap(order_[k], order_[p]);
    std::swap(diagonal(k), diagonal(p));
    for (Index j = 0; j < k - first; ++j) std::swap(scaled_.at<T>(k, j), scaled_.at<T>(p, j));
    for (Index j = 0; j < k; ++j) std::swap(at(k, j), at(p, j));
    for (Index i = k + 1; i < p; ++i) at(i, k) = conj(std::exchange(at(p, i), conj(at(i, k))));
    at(p, k) = conj(at(p, k));
    for (Index i = p + 1; i < n_; ++i) std::swap(at(i, k), at(i, p));
  }

  /// Applies the eliminations from `first` to `end` to `width` columns.
  void update(Index col, Index width, Index first, Index end) const {
    if (end == first) return;
    multiply({-1, a_.block(col, first, n_ - col, end - first), scaled_.block(col, 0, width, end - first).transposed(),
              1, a_.block(col, col, n_ - col, width)});
  }

  void eliminate(Index k, Index first) {
    update(k, 1, first, k);
    const Real pivot = diagonal(k).value;
    at(k, k) = pivot;
    for (Index i = k + 1; i < n_; ++i) {
      const T scaled = scaled_.at<T>(i, k - first) = conj(at(i, k));
      at(i, k) /= pivot;
      const Real term = std::real(at(i, k) * scaled);
      diagonal(i).value -= term;
      diagonal(i).terms += std::abs(term);
    }
  }

  bool dropRemainder(Index k) {
    const Real noise = 100 * epsilon * static_cast<Real>(k);
    bool negligible = true;
    for (Index j = k; j < n_; ++j) {
      at(j, j) = 0;
      const Real bound = noise * std::sqrt(diagonal(j).terms);
      for (Index i = j + 1; i < n_; ++i) {
        if (!(std::abs(std::exchange(at(i, j), T(0))) <= bound * std::sqrt(diagonal(i).terms))) negligible = false;
      }
    }
    return negligible;
  }

  View a_;
  Index n_;
  Index* order_;
  std::vector<T> room_;
  View scaled_;  ///< The panel's conj(L) * D.
  std::vector<Diagonal> diagonal_;
};

template <class T>
void factorFullPivLuAs(const View& a, Index* rowOrder, Index* colOrder) {
  const auto below = [&](Index row, Index col) {
    return Eigen::Map<Eigen::VectorX<T>>(static_cast<T*>(a.block(row, col, 0, 0).data), a.rows - row);
  };
  // The next pivot is sought while each column is still in the cache.
  RealOf<T> largest = 0;
  Index col = 0;
  const auto consider = [&](Index k, Index j) {
    const RealOf<T> magnitude = below(k, j).cwiseAbs().maxCoeff();
    if (magnitude > largest) std::tie(largest, col) = std::pair(magnitude, j);
  };
  for (Index j = 0; j < a.cols; ++j) consider(0, j);

  for (Index k = 0; largest > 0; ++k) {
    Index row = 0;
    below(k, col).cwiseAbs().maxCoeff(&row);
    std::swap(rowOrder[k], rowOrder[k + row]);
    std::swap(colOrder[k], colOrder[col]);
    for (Index j = 0; j < a.cols; ++j) std::swap(a.at<T>(k, j), a.at<T>(k + row, j));
    below(0, k).swap(below(0, col));
    for (Index i = k + 1; i < a.rows; ++i) a.at<T>(i, k) /= a.at<T>(k, k);
    largest = 0;
    for (Index j = k + 1; j < a.cols && k + 1 < a.rows; ++j) {
      below(k + 1, j) -= a.at<T>(k, j) * below(k + 1, k);
      consider(k + 1, j);
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): the template writes to it
bool factorPivotedLdlt(const View& matrix, Index* order) {
  return withFieldType(matrix.type, [&]<class T>() { return PivotedLdlt<T>(matrix, order).factor(); });
}

void factorFullPivLu(const View& matrix, Index* rowOrder, Index* colOrder) {
  withFieldType(matrix.type, [&]<class T>() { factorFullPivLuAs<T>(matrix, rowOrder, colOrder); });
}

}  // namespace lazuli::detail::host
