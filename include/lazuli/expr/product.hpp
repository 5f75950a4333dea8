#pragma once

#include <cstdint>
#include <type_traits>

#include "lazuli/expr/inverse.hpp"
#include "lazuli/expr/reduce.hpp"
#include "lazuli/expr/structured.hpp"

namespace lazuli::detail {

template <class L, class R>
struct Product;

template <class L, class R>
LAZULI_INLINE auto product(const L& left, const R& right) {
  static_assert(sizesFit(L::Shape::cols, R::Shape::rows), "lazuli: the fixed sizes of this product do not fit");
  static_assert(scalarsMix<ScalarOf<L>, ScalarOf<R>>, "lazuli: operands of different scalar types need a cast<T>()");
  Product<L, R> result{left, right};
  result.check();
  return result;
}

/// Defined with the chains: to = scale * node + beta * to.
template <class T, class N>
void multiplyInto(const Operand& to, const N& node, T scale, T beta);

/// Whether some rows or columns of a factor cost less than all of it.
template <class N>
inline constexpr bool narrowsWell = true;
template <class N>
inline constexpr bool narrowsWell<Inverse<N>> = false;
template <class N>
inline constexpr bool narrowsWell<Diagonal<N>> = false;

enum class ProductWay : std::uint8_t {
  ScaleRows,
  ScaleColumns,
  Outer,
  Inner,
  Tiny,
  Chain,  ///< By the compiled library, with the products inside it as further factors.
};

template <class L, class R>
constexpr ProductWay productWay() {
  using Left = typename L::Shape;
  using Right = typename R::Shape;
  if (isDiagonal<L>) return ProductWay::ScaleRows;
  if (isDiagonal<R>) return ProductWay::ScaleColumns;
  if (Left::isTiny && Right::isTiny) return ProductWay::Tiny;
  if (Left::cols == 1 && Right::rows == 1) return ProductWay::Outer;
  return Left::rows == 1 && Right::cols == 1 ? ProductWay::Inner : ProductWay::Chain;
}

template <class L, class R>
struct Product {
  using T = std::conditional_t<isComplex<ScalarOf<L>>, ScalarOf<L>, ScalarOf<R>>;
  using Shape = detail::Shape<T, L::Shape::rows, R::Shape::cols>;
  static constexpr ProductWay way = productWay<L, R>();
  static constexpr Facts facts =
      way == ProductWay::Chain ? Facts::ofComputed()
                               : Facts::ofPending(way <= ProductWay::Outer ? L::facts.inputs + R::facts.inputs : 1);

  L left;
  R right;

  LAZULI_INLINE Index rows() const { return left.rows(); }
  LAZULI_INLINE Index cols() const { return right.cols(); }

  LAZULI_INLINE void check() const {
    if (left.cols() != right.rows()) throwMismatch("product", left.rows(), left.cols(), right.rows(), right.cols());
  }

  LAZULI_INLINE void evalTo(const Operand& to) const { multiplyInto(to, *this, T(1), T(0)); }

  LAZULI_INLINE auto prepared() const {
    check();
    if constexpr (way <= ProductWay::Outer) {
      return fusable(scaling());
    } else if constexpr (way == ProductWay::Inner) {
      return Filled<Shape>{{1, 1}, reduce<Sum>(cwise<ops::Multiply>(transposed(left), right))};
    } else {
      return tiny(evaluated(left), evaluated(right));
    }
  }

  /// Only the part that is asked for is computed.
  template <class P>
    requires(P::kind == PartKind::Transpose || (P::kind <= PartKind::Diagonal && way != ProductWay::Tiny))
  LAZULI_INLINE auto through(const P& part) const {
    using Wanted = typename P::template ShapeOf<Shape>;
    const Window& w = part.window;
    check();
    if constexpr (P::kind == PartKind::Transpose) {
      return product(transposed(right), transposed(left));
    } else if constexpr (way <= ProductWay::Outer) {
      return detail::through(scaling(), part);
    } else if constexpr (P::kind == PartKind::Diagonal) {
      return reduced<Sum, Reduce::EachRow>(
          cwise<ops::Multiply>(rowRange<Wanted::rows>(left, w.origin.row, w.rows),
                               transposed(colRange<Wanted::rows>(right, w.origin.col, w.rows))));
    } else if constexpr (narrowsWell<L> && narrowsWell<R>) {
      return product(rowRange<Wanted::rows>(left, w.origin.row, w.rows),
                     colRange<Wanted::cols>(right, w.origin.col, w.cols));
    } else if constexpr (narrowsWell<R>) {
      return windowed(product(left, colRange<Wanted::cols>(right, w.origin.col, w.cols)),
                      P{Window::block(w.origin.row, 0, w.rows, w.cols)});
    } else {
      return windowed(product(rowRange<Wanted::rows>(left, w.origin.row, w.rows), right),
                      P{Window::block(0, w.origin.col, w.rows, w.cols)});
    }
  }

 private:
  /// Scalings and outer products are element-wise, and so fuse with what surrounds them.
  LAZULI_INLINE auto scaling() const {
    if constexpr (way == ProductWay::ScaleRows) {
      return cwise<ops::Multiply>(asEveryColumn<Shape::cols>(left.inner, cols()), right);
    } else if constexpr (way == ProductWay::ScaleColumns) {
      return cwise<ops::Multiply>(left, asEveryRow<Shape::rows>(right.inner, rows()));
    } else {
      return cwise<ops::Multiply>(asEveryColumn<Shape::cols>(left, cols()),
                                  asEveryRow<Shape::rows>(transposed(right), rows()));
    }
  }

  /// Each column of the result is a sum of the columns of `a`, which unrolls into vector code.
  LAZULI_INLINE static auto tiny(const auto& a, const auto& b) {
    constexpr int depth = L::Shape::cols;
    const auto* x = reinterpret_cast<const ScalarOf<L>*>(a.operand().host());
    const auto* y = reinterpret_cast<const ScalarOf<R>*>(b.operand().host());
    PlainFor<Shape> result;
    const Operand to = result.node().operand();
    T* sums = reinterpret_cast<T*>(to.host());
    LAZULI_UNROLL
    for (int step = 0; step < depth * Shape::cols; ++step) {
      const int j = step / depth;
      const int k = step % depth;
      LAZULI_UNROLL
      for (int i = 0; i < Shape::rows; ++i) {
        const T term = x[a.operand().offsetOf({i, k})] * y[b.operand().offsetOf({k, j})];
        sums[to.offsetOf({i, j})] = k == 0 ? term : sums[to.offsetOf({i, j})] + term;
      }
    }
    return std::move(result).node();
  }
};

}  // namespace lazuli::detail
