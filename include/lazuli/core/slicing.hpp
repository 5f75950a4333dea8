#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <type_traits>

#include "lazuli/core/expression.hpp"
#include "lazuli/expr/indexed.hpp"

// What may stand between the parentheses of A(rows, cols): numbers, `last`, `all`, sequences and lists.

namespace lazuli {
namespace detail {

template <class I>
concept PlainIndex = std::is_convertible_v<I, Index> && !Expression<I>;

/// An index in terms of the last one.
template <class Function>
struct FromLast {
  Function of;
};

struct LastItself {
  constexpr Index operator()(Index last) const { return last; }
};

template <class I>
inline constexpr bool isFromLast = false;
template <class Function>
inline constexpr bool isFromLast<FromLast<Function>> = true;

template <class I>
concept SingleIndex = PlainIndex<I> || isFromLast<I>;

template <SingleIndex I>
constexpr Index resolved(const I& index, [[maybe_unused]] Index last) {
  if constexpr (isFromLast<I>) {
    return index.of(last);
  } else {
    return static_cast<Index>(index);
  }
}

#define LAZULI_INDEX_OPERATOR(symbol)                                                          \
  template <SingleIndex A, SingleIndex B>                                                      \
    requires(isFromLast<A> || isFromLast<B>)                                                   \
  constexpr auto operator symbol(A a, B b) {                                                   \
    const auto of = [a, b](Index last) { return resolved(a, last) symbol resolved(b, last); }; \
    return FromLast<decltype(of)>{of};                                                         \
  }
LAZULI_INDEX_OPERATOR(+)
LAZULI_INDEX_OPERATOR(-)
LAZULI_INDEX_OPERATOR(*)
LAZULI_INDEX_OPERATOR(/)
#undef LAZULI_INDEX_OPERATOR

struct All {};

struct UnitStep : std::integral_constant<Index, 1> {};

/// With `counted`, `bound` is the number of indices; otherwise the last index that may be reached.
template <bool counted, class First, class Bound, class Step>
struct Sequence {
  First first;
  Bound bound;
  Step step;
};

template <int Size, bool adjacent>
struct Range {
  static constexpr int knownSize = Size;
  static constexpr bool isAdjacent = adjacent;
  Index first;
  Index size;
  Index step;
};

template <class I>
concept IndexContainer = Expression<I> || requires(const I& list) { std::size(list); };

/// The range that a slice covers, of `extent` rows or columns. A list picks from all of them afterwards.
template <int Extent, class I>
auto rangeOf([[maybe_unused]] const I& slice, Index extent) {
  if constexpr (SingleIndex<I>) {
    return Range<1, true>{resolved(slice, extent - 1), 1, 1};
  } else {
    static_assert(std::is_same_v<I, All> || IndexContainer<I>,
                  "lazuli: an index is a number, all, seq, seqN or a list");
    return Range<Extent, true>{0, extent, 1};
  }
}

template <int Extent, bool counted, class First, class Bound, class Step>
auto rangeOf(const Sequence<counted, First, Bound, Step>& sequence, Index extent) {
  const Index first = resolved(sequence.first, extent - 1);
  const Index bound = resolved(sequence.bound, extent - 1);
  const Index step = resolved(sequence.step, extent - 1);
  if (step == 0) throw ShapeError("seq: the step is 0");
  const Index size = counted ? bound : std::max<Index>((bound - first + step) / step, 0);
  return Range<Dynamic, std::is_same_v<Step, UnitStep>>{size == 0 ? 0 : first, size, step};
}

template <class I>
IndexList listOf([[maybe_unused]] const I& slice, [[maybe_unused]] Index extent) {
  if constexpr (Expression<I>) {
    static_assert(std::is_same_v<typename I::Scalar, int> || std::is_same_v<typename I::Scalar, Index>,
                  "lazuli: a list of indices holds integers; use select() for a mask");
    const auto numbers = evaluated(cast<Index>(asColumn(nodeOf(slice))));
    return indexList(numbers.rows(), extent, [&](Index* list) { readElements(numbers.operand(), list); });
  } else if constexpr (IndexContainer<I>) {
    const auto count = static_cast<Index>(std::size(slice));
    return indexList(count, extent, [&](Index* list) {
      if constexpr (requires { std::begin(slice); }) {
        for (const auto number : slice) *list++ = static_cast<Index>(number);
      } else {
        for (Index k = 0; k < count; ++k) list[k] = static_cast<Index>(slice[k]);
      }
    });
  } else {
    return everyIndex();
  }
}

template <class N, class RowSlice, class ColSlice>
auto sliced(const N& node, const RowSlice& rowSlice, const ColSlice& colSlice) {
  const auto r = rangeOf<N::Shape::rows>(rowSlice, node.rows());
  const auto c = rangeOf<N::Shape::cols>(colSlice, node.cols());
  const Window window{r.size, c.size, {r.first, c.first}, {r.step, 0}, {0, c.step}};
  requireNonNegative("slice", r.size, c.size);
  for (const Position corner :
       {window.origin, window({std::max<Index>(r.size - 1, 0), std::max<Index>(c.size - 1, 0)})}) {
    requireInside("slice", corner.row, corner.col, r.size > 0 ? 1 : 0, c.size > 0 ? 1 : 0, node.rows(), node.cols());
  }
  using Rows = decltype(r);
  using Cols = decltype(c);
  constexpr PartKind kind = Rows::isAdjacent && Cols::isAdjacent ? PartKind::Block : PartKind::Other;
  auto part = through(node, Part<kind, Rows::knownSize, Cols::knownSize>{window});
  if constexpr (IndexContainer<RowSlice> || IndexContainer<ColSlice>) {
    return Indexed<IndexContainer<RowSlice>, IndexContainer<ColSlice>, decltype(part)>{
        part, listOf(rowSlice, node.rows()), listOf(colSlice, node.cols())};
  } else {
    return part;
  }
}

template <class N, class Slice>
auto slicedVector(const N& node, const Slice& slice) {
  static_assert(N::Shape::isVector, "lazuli: a single slice needs a vector type; use reshaped() on a matrix");
  if constexpr (N::Shape::isRow) {
    return sliced(node, All{}, slice);
  } else {
    return sliced(node, slice, All{});
  }
}

}  // namespace detail

inline namespace placeholders {

inline constexpr detail::All all;
inline constexpr detail::FromLast<detail::LastItself> last;
inline constexpr auto lastp1 = last + 1;

/// The last `count` indices, `step` apart.
template <class Step = detail::UnitStep>
auto lastN(Index count, Step step = {}) {
  const auto first = last - (count - 1) * static_cast<Index>(step);
  return detail::Sequence<true, decltype(first), Index, Step>{first, count, step};
}

}  // namespace placeholders

/// A number that is known at compile time.
template <int N>
inline constexpr std::integral_constant<int, N> fix;

/// From `first` to `bound` inclusive.
template <class First, class Bound, class Step = detail::UnitStep>
auto seq(First first, Bound bound, Step step = {}) {
  return detail::Sequence<false, First, Bound, Step>{first, bound, step};
}

/// `count` indices from `first`.
template <class First, class Count, class Step = detail::UnitStep>
auto seqN(First first, Count count, Step step = {}) {
  return detail::Sequence<true, First, Count, Step>{first, count, step};
}

namespace indexing {
// NOLINTNEXTLINE(misc-unused-using-decls)
using lazuli::all, lazuli::fix, lazuli::last, lazuli::lastN, lazuli::lastp1, lazuli::seq, lazuli::seqN;
}  // namespace indexing

}  // namespace lazuli
