#pragma once

#include <initializer_list>

#include "lazuli/core/element_access.hpp"
#include "lazuli/expr/remapped.hpp"

namespace lazuli {

template <class Node, bool IsArray, bool Writable, detail::Reduce each>
class VectorwiseOp;

namespace detail {

template <int order, class N, class Rows, class Cols>
auto reshapedInOrder(const N& node, [[maybe_unused]] Rows rows, [[maybe_unused]] Cols cols) {
  const Index size = node.rows() * node.cols();
  const auto rest = [&](Index known) { return known > 0 ? size / known : 0; };
  if constexpr (order == RowMajor || (order == AutoOrder && N::Shape::rowMajor)) {
    return transposed(reshapedInOrder<ColMajor>(transposed(node), cols, rows));
  } else if constexpr (std::is_same_v<Rows, AutoSize_t>) {
    return reshaped<Dynamic, Dynamic>(node, rest(cols), cols);
  } else if constexpr (std::is_same_v<Cols, AutoSize_t>) {
    return reshaped<Dynamic, Dynamic>(node, rows, rest(rows));
  } else {
    return reshaped<Dynamic, Dynamic>(node, static_cast<Index>(rows), static_cast<Index>(cols));
  }
}

/// The members that give a live view of some elements. A view of something writable is writable.
template <class Derived>
class ViewMembers : public ElementAccess<Derived> {
  using S = typename Traits<Derived>::Shape;
  static constexpr bool isArray = Traits<Derived>::isArray;
  using List = std::initializer_list<Index>;

 public:
  using ElementAccess<Derived>::operator();

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define LAZULI_PART(head, signature, ...) LAZULI_VIEW(head, signature, wrap<isArray, writable>(detail::__VA_ARGS__))

// Each of these has a form with run-time sizes, such as head(n), and one with fixed sizes, such as head<3>().
#define LAZULI_RANGE(name, function, first)                         \
  LAZULI_PART((), name(Index n), function<Dynamic>(self, first, n)) \
  LAZULI_PART((template <int N>), name(Index n = N), function<N>(self, first, n))
#define LAZULI_MIDDLE(name, function)                                            \
  LAZULI_PART((), name(Index first, Index n), function<Dynamic>(self, first, n)) \
  LAZULI_PART((template <int N>), name(Index first, Index n = N), function<N>(self, first, n))
#define LAZULI_CORNER(name, row, col)                                                    \
  LAZULI_PART((), name(Index r, Index c), block<Dynamic, Dynamic>(self, row, col, r, c)) \
  LAZULI_PART((template <int R, int C>), name(Index r = R, Index c = C), block<R, C>(self, row, col, r, c))
  // NOLINTEND(bugprone-macro-parentheses)

  // clang-format off
  LAZULI_PART((), block(Index row, Index col, Index r, Index c), block<Dynamic, Dynamic>(self, row, col, r, c))
  LAZULI_PART((template <int R, int C>), block(Index row, Index col, Index r = R, Index c = C),
              block<R, C>(self, row, col, r, c))
  LAZULI_PART((), row(Index i), rowRange<1>(self, i, 1))
  LAZULI_PART((), col(Index j), colRange<1>(self, j, 1))

  LAZULI_RANGE(head, segment, 0)
  LAZULI_RANGE(tail, segment, self.rows() * self.cols() - n)
  LAZULI_RANGE(topRows, rowRange, 0)
  LAZULI_RANGE(bottomRows, rowRange, self.rows() - n)
  LAZULI_RANGE(leftCols, colRange, 0)
  LAZULI_RANGE(rightCols, colRange, self.cols() - n)
  LAZULI_MIDDLE(segment, segment)
  LAZULI_MIDDLE(middleRows, rowRange)
  LAZULI_MIDDLE(middleCols, colRange)
  LAZULI_CORNER(topLeftCorner, 0, 0)
  LAZULI_CORNER(topRightCorner, 0, self.cols() - c)
  LAZULI_CORNER(bottomLeftCorner, self.rows() - r, 0)
  LAZULI_CORNER(bottomRightCorner, self.rows() - r, self.cols() - c)

  LAZULI_PART((), transpose(), transposed(self))
  LAZULI_PART((), reverse(), reversed<true, true>(self))
  LAZULI_PART((), real(), complexPart<0>(self))
  LAZULI_PART((), imag(), complexPart<1>(self))

  /// Diagonal `k` counts upwards from the main one.
  LAZULI_PART((template <int K = 0>), diagonal(), diagonal<K>(self, K))
  LAZULI_PART((), diagonal(Index k), diagonal<Eigen::DynamicIndex>(self, k))

  /// All the elements, as one column or in a new shape. One size may be AutoSize.
  LAZULI_PART((template <int Order = ColMajor>), reshaped(),
              reshaped<S::size, 1>(transposedIf<Order == RowMajor || (Order == AutoOrder && S::rowMajor)>(self),
                                   self.rows() * self.cols(), 1))
  LAZULI_PART((template <int Order = ColMajor, class R, class C>), reshaped(R r, C c), reshapedInOrder<Order>(self, r, c))

  /// Slices: each argument is a number, `all`, a `seq`, a `seqN` or a list of numbers.
  LAZULI_PART((template <class R = List, class C = List> requires(!SingleIndex<R> || !SingleIndex<C>)),
              operator()(const R& r, const C& c), sliced(self, r, c))
  LAZULI_PART((template <class I = List> requires(!SingleIndex<I>)), operator()(const I& i), slicedVector(self, i))

  LAZULI_VIEW((), array(), wrap<true, writable>(self))
  LAZULI_VIEW((), matrix(), wrap<false, writable>(self))

  /// For reductions of, and arithmetic on, each column or each row.
  LAZULI_VIEW((), colwise(), VectorwiseOp<std::decay_t<decltype(self)>, isArray, writable, Reduce::EachColumn>(self))
  LAZULI_VIEW((), rowwise(), VectorwiseOp<std::decay_t<decltype(self)>, isArray, writable, Reduce::EachRow>(self))
  // clang-format on

#undef LAZULI_CORNER
#undef LAZULI_MIDDLE
#undef LAZULI_RANGE
#undef LAZULI_PART
};

}  // namespace detail
}  // namespace lazuli
