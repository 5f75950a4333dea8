#pragma once

#include <algorithm>

#include "lazuli/expr/assign.hpp"

// Nodes that read part of a matrix. A product takes their structure as it is; anything else sees their dense value.

namespace lazuli::detail {

/// `mode` is one of Eigen's: Lower, Upper, and their Unit and Strictly forms.
template <unsigned mode, class N>
struct Triangular {
  static constexpr bool lower = (mode & Lower) != 0;
  static constexpr bool unit = (mode & Eigen::UnitDiag) != 0;
  static constexpr bool strict = (mode & Eigen::ZeroDiag) != 0;
  static_assert(lower != ((mode & Upper) != 0), "lazuli: a triangular view is either Lower or Upper");
  static constexpr Triangle triangle =
      unit ? (lower ? Triangle::UnitLower : Triangle::UnitUpper) : (lower ? Triangle::Lower : Triangle::Upper);

  using Shape = typename N::Shape;
  using T = typename Shape::Scalar;
  static constexpr Facts facts = Facts::ofPending(N::facts.inputs + 12);

  N inner;

  Index rows() const { return inner.rows(); }
  Index cols() const { return inner.cols(); }

  /// True where the elements are the inner node's.
  auto stored() const {
    const auto offsets = offsetsLike(inner);
    constexpr Index edge = unit || strict ? 1 : 0;
    return cwise<std::conditional_t<lower, ops::AtLeast, ops::AtMost>>(offsets,
                                                                       filledLike(offsets, lower ? edge : -edge));
  }

  auto prepared() const {
    if constexpr (unit) {
      return select(stored(), fusable(inner),
                    select(offsetsLike(inner), filledLike(inner, T(0)), filledLike(inner, T(1))));
    } else {
      return select(stored(), fusable(inner), filledLike(inner, T(0)));
    }
  }

  template <class P>
    requires(P::kind == PartKind::Transpose)
  auto through(const P& part) const {
    using Turned = decltype(detail::through(inner, part));
    return Triangular<mode ^ (Lower | Upper), Turned>{detail::through(inner, part)};
  }

  Position sourceOf(Position p) const
    requires(N::facts.direct)
  {
    return p;
  }

  template <class From>
  void assignFrom(const From& from) const {
    assign(inner, select(stored(), cast<T>(from), inner));
  }
};

/// `upLo` is Lower or Upper.
template <unsigned upLo, class N>
struct SelfAdjoint {
  using Half = Triangular<upLo, N>;
  using Shape = typename N::Shape;
  static constexpr Triangle triangle = Half::triangle;
  static constexpr Facts facts = Facts::ofPending(3 * N::facts.inputs + 9);

  N inner;

  Index rows() const { return inner.rows(); }
  Index cols() const { return inner.cols(); }

  /// The diagonal is taken as real, as BLAS takes it.
  auto prepared() const {
    const auto& half = fusable(inner);
    const auto mirrored = select(Half{inner}.stored(), half, adjoint(half));
    if constexpr (isComplex<ScalarOf<N>>) {
      return select(offsetsLike(inner), mirrored, cast<ScalarOf<N>>(cwise<ops::Real>(half)));
    } else {
      return mirrored;
    }
  }

  template <class P>
    requires(P::kind == PartKind::Transpose)
  auto through(const P& part) const {
    using Turned = decltype(detail::through(inner, part));
    return SelfAdjoint<upLo ^ (Lower | Upper), Turned>{detail::through(inner, part)};
  }
};

/// A column as the diagonal of a square matrix.
template <class N>
struct Diagonal {
  using Shape = detail::Shape<ScalarOf<N>, N::Shape::rows, N::Shape::rows>;
  static constexpr Facts facts = Facts::ofPending(N::facts.inputs + 5);

  N inner;

  Index rows() const { return inner.rows(); }
  Index cols() const { return inner.rows(); }

  auto prepared() const {
    return select(offsetsLike(*this), filledLike(*this, ScalarOf<N>(0)),
                  fusable(asEveryColumn<Shape::cols>(inner, cols())));
  }

  template <class P>
    requires(P::kind == PartKind::Transpose)
  Diagonal through(const P& /*part*/) const {
    return *this;
  }
};

template <class N>
inline constexpr bool isDiagonal = false;
template <class N>
inline constexpr bool isDiagonal<Diagonal<N>> = true;

template <class N>
auto asDiagonal(const N& vector) {
  return Diagonal<std::remove_cvref_t<decltype(asColumn(vector))>>{asColumn(vector)};
}

}  // namespace lazuli::detail
