#pragma once

#include <array>

#include "lazuli/expr/assign.hpp"
#include "lazuli/solvers/lu_factors.hpp"
#include "lazuli/solvers/tiny_lu.hpp"

namespace lazuli::detail {

template <class S>
inline constexpr bool suitsTinyLu = S::isTiny && S::rows == S::cols && S::rows <= 8;

template <class N>
LAZULI_INLINE auto tinyLuOf(const N& node) {
  using T = ScalarOf<N>;
  constexpr int n = N::Shape::rows;
  std::array<T, N::Shape::size> elements;
  assignOperand<Shape<T, n, n>, Facts{}>(Operand::columnMajor(elements.data(), n, n), node);
  return TinyLu<T, n>(elements.data());
}

template <class N>
LAZULI_INLINE void requireInvertibleType(const char* operation, const N& node) {
  static_assert(FieldScalar<ScalarOf<N>>, "lazuli: inverses and determinants need floating-point scalars");
  static_assert(sizesFit(N::Shape::rows, N::Shape::cols), "lazuli: inverses and determinants need a square matrix");
  requireSquare(operation, node);
}

/// In a product it stands for a solve.
template <class N>
struct Inverse {
  using Shape = detail::Shape<ScalarOf<N>, N::Shape::rows, N::Shape::cols>;
  static constexpr Facts facts = Facts::ofComputed();

  N inner;

  Index rows() const { return inner.rows(); }
  Index cols() const { return inner.cols(); }

  void evalTo(const Operand& to) const {
    requireSquare("inverse", inner);
    if constexpr (suitsTinyLu<Shape>) {
      // A tiny result is always a column-major temporary.
      if (const auto lu = tinyLuOf(inner); lu.trustworthy())
        return lu.invert(reinterpret_cast<ScalarOf<N>*>(to.host()));
    }
    LuFactors(direct(inner).operand()).invert(to);
  }

  template <class P>
    requires(P::kind == PartKind::Transpose)
  auto through(const P& part) const {
    return Inverse<decltype(detail::through(inner, part))>{detail::through(inner, part)};
  }
};

template <class N>
auto inverse(const N& node) {
  requireInvertibleType("inverse", node);
  return Inverse<N>{node};
}

template <class N>
ScalarOf<N> determinant(const N& node) {
  requireInvertibleType("determinant", node);
  if constexpr (suitsTinyLu<typename N::Shape>) {
    if (const auto lu = tinyLuOf(node); lu.trustworthy()) return lu.determinant();
  }
  return scalarFrom<ScalarOf<N>>(determinantOf(direct(node).operand()).value());
}

template <class N>
LogDeterminant<ScalarOf<N>> logDeterminant(const N& node) {
  requireInvertibleType("logDeterminant", node);
  return determinantOf(direct(node).operand()).template logarithmAs<ScalarOf<N>>();
}

}  // namespace lazuli::detail
