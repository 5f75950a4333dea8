#pragma once

#include <algorithm>
#include <cmath>

#include "lazuli/core/view_members.hpp"
#include "lazuli/expr/generated.hpp"
#include "lazuli/expr/reduce.hpp"

namespace lazuli::detail {

template <class N>
LAZULI_INLINE auto asTruths(const N& node) {
  if constexpr (std::is_same_v<ScalarOf<N>, bool>) {
    return node;
  } else {
    return cwise<ops::Unequal>(node, filledLike(node, ScalarOf<N>(0)));
  }
}

/// The members that reduce all the elements to one value. On the device each is one kernel and one short wait.
template <class Derived>
class ReductionMembers : public ViewMembers<Derived> {
  using T = typename Traits<Derived>::Shape::Scalar;
  using Real = RealOf<T>;

 public:
  LAZULI_INLINE T sum() const { return reduce<Sum>(self()); }
  LAZULI_INLINE T prod() const { return reduce<Prod>(self()); }
  LAZULI_INLINE T mean() const { return reduce<Mean>(self()); }
  T trace() const { return this->diagonal().sum(); }

  /// The 2-norm, or Frobenius norm. It overflows or underflows only where its value does.
  LAZULI_INLINE Real norm() const { return reduce<Norm>(self()); }
  Real stableNorm() const { return norm(); }
  Real blueNorm() const { return norm(); }
  Real hypotNorm() const { return norm(); }
  LAZULI_INLINE Real squaredNorm() const { return reduce<Sum>(cwise<ops::Abs2>(self())); }

  /// Of the elements as one vector. P may be Infinity.
  template <int P>
  Real lpNorm() const {
    const auto moduli = cwise<ops::Abs>(self());
    if constexpr (P == 1) {
      return reduce<Sum>(moduli);
    } else if constexpr (P == 2) {
      return norm();
    } else if constexpr (P == Infinity) {
      return this->size() == 0 ? Real(0) : reduce<Largest>(moduli);
    } else {
      const Real largest = lpNorm<Infinity>();
      if (largest == 0 || !std::isfinite(largest)) return largest;
      const auto scaled = cwise<ops::Divide>(moduli, filledLike(moduli, largest));
      return largest * std::pow(reduce<Sum>(cwise<ops::Pow>(scaled, filledLike(scaled, Real(P)))), Real(1) / P);
    }
  }

  /// A NaN beats every number. An empty matrix is a ShapeError.
  LAZULI_INLINE T minCoeff() const { return reduce<Smallest>(self()); }
  LAZULI_INLINE T maxCoeff() const { return reduce<Largest>(self()); }

  /// With the position, the first of equals going down the columns.
  template <class I>
  T minCoeff(I* row, I* col) const {
    return locate<LocatedSmallest>(row, col);
  }
  template <class I>
  T maxCoeff(I* row, I* col) const {
    return locate<LocatedLargest>(row, col);
  }
  template <class I>
  T minCoeff(I* index) const {
    return locate<LocatedSmallest>(index);
  }
  template <class I>
  T maxCoeff(I* index) const {
    return locate<LocatedLargest>(index);
  }

  LAZULI_INLINE bool all() const { return reduce<Smallest>(asTruths(self())); }
  LAZULI_INLINE bool any() const { return reduce<Largest>(asTruths(self())); }
  Index count() const { return reduce<Sum>(cast<Index>(asTruths(self()))); }
  bool allFinite() const { return reduce<Smallest>(cwise<ops::IsFinite>(self())); }
  bool hasNaN() const { return reduce<Largest>(cwise<ops::IsNaN>(self())); }

  /// Whether the norm of the difference is at most `precision` times the smaller norm. Integers must be equal.
  template <Expression E>
  bool isApprox(const E& other, Real precision = NumTraits<T>::dummy_precision()) const {
    const auto& a = self();
    const auto& b = nodeOf(other);
    requireSameShape("isApprox", a, b);
    if constexpr (FieldScalar<T>) {
      const auto& x = fusable(a);
      const auto& y = fusable(b);
      return reduce<Norm>(cwise<ops::Subtract>(x, y)) <= precision * std::min(reduce<Norm>(x), reduce<Norm>(y));
    } else {
      return reduce<Smallest>(cwise<ops::Equal>(a, b));
    }
  }

  template <class Other>
  bool isMuchSmallerThan(const Other& other, Real precision = NumTraits<T>::dummy_precision()) const {
    if constexpr (Expression<Other>) {
      return norm() <= precision * other.norm();
    } else {
      return norm() <= precision * std::abs(other);
    }
  }

  bool isZero(Real precision = NumTraits<T>::dummy_precision()) const {
    const auto moduli = cwise<ops::Abs>(self());
    return reduce<Smallest>(cwise<ops::AtMost>(moduli, filledLike(moduli, precision)));
  }

  bool isApproxToConstant(const T& value, Real precision = NumTraits<T>::dummy_precision()) const {
    return isNear(filledLike(self(), value), precision * std::abs(value));
  }
  bool isConstant(const T& value, Real precision = NumTraits<T>::dummy_precision()) const {
    return isApproxToConstant(value, precision);
  }
  bool isOnes(Real precision = NumTraits<T>::dummy_precision()) const { return isApproxToConstant(T(1), precision); }
  bool isIdentity(Real precision = NumTraits<T>::dummy_precision()) const {
    return isNear(Identity<typename Traits<Derived>::Shape>{{this->rows(), this->cols()}}, precision);
  }

 private:
  LAZULI_INLINE decltype(auto) self() const { return this->derived().node(); }

  template <class N>
  bool isNear(const N& other, Real distance) const {
    const auto gaps = cwise<ops::Abs>(cwise<ops::Subtract>(self(), other));
    return reduce<Smallest>(cwise<ops::AtMost>(gaps, filledLike(gaps, distance)));
  }

  template <template <class> class Reducer, class I>
  T locate(I* row, I* col) const {
    const auto [value, index] = reduce<Reducer>(self());
    *row = static_cast<I>(index % this->rows());
    if (col != nullptr) *col = static_cast<I>(index / this->rows());
    return value;
  }

  template <template <class> class Reducer, class I>
  T locate(I* position) const {
    const auto [value, index] = reduce<Reducer>(asColumn(self()));
    *position = static_cast<I>(index);
    return value;
  }
};

}  // namespace lazuli::detail
