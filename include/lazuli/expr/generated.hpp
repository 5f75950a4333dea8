#pragma once

#include <cstdint>
#include <cstdlib>

#include "lazuli/expr/cwise.hpp"

// Nodes that are made from their positions.

namespace lazuli::detail {

template <class S>
struct Identity {
  using Shape = S;
  using T = typename S::Scalar;
  using Spelled = Cwise<ops::Select, T, Offsets<WithScalar<S, Index>>, Filled<S>, Filled<S>>;
  using Form = FormOf<Spelled>;
  static constexpr Facts facts = Spelled::facts;

  Position shape;

  LAZULI_INLINE Index rows() const { return sizeOr<S::rows>(shape.row); }
  LAZULI_INLINE Index cols() const { return sizeOr<S::cols>(shape.col); }
  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const {
    select(offsetsLike(*this), filledLike(*this, T(0)), filledLike(*this, T(1))).collect(cursor, window);
  }
  Pattern pattern() const { return {Pattern::Kind::Diagonal, ScalarSlot::of(T(0)), ScalarSlot::of(T(1))}; }
};

/// Uniform on [-1, 1), or over all of an integer type. The key is drawn here, so the node has one value however often
/// it is read, and it comes from std::rand, so that std::srand seeds it as it does Eigen's.
template <class S>
auto random(Index rows, Index cols) {
  const auto draw = [] { return static_cast<std::uint64_t>(std::rand()); };
  std::uint64_t key = draw();
  key = key << 32U | draw();
  return computed<S>(rows, cols,
                     [key](const Operand& to) { fillOperand(to, {Pattern::Kind::Random, ScalarSlot::of(key), {}}); });
}

/// A column from `low` to `high`, with Eigen's spacing.
template <int Size, class T>
auto linSpaced(Index size, T low, T high) {
  const Offsets<Shape<Index, Size, 1>> index{{size, 1}};
  const auto all = [&](auto value) { return filledLike(index, value); };
  if constexpr (std::is_integral_v<T>) {
    // Equal steps, or equal runs of each value, whichever the range has room for.
    const Index first = size == 1 ? high : low;
    const Index direction = high < low ? -1 : 1;
    const Index span = (Index{high} - low) * direction;
    const Index step = size > 1 && span + 1 >= size ? span / (size - 1) : 1;
    const Index run = span + 1 < size ? (size + span) / (span + 1) : 1;
    const auto steps = cwise<ops::Multiply>(cwise<ops::Divide>(index, all(run)), all(step * direction));
    return cwiseAs<ops::Cast, T>(cwise<ops::Add>(all(first), steps));
  } else {
    using Real = RealOf<T>;
    const T step = size > 1 ? (high - low) / static_cast<Real>(size - 1) : T(0);
    // Counted from the smaller end, which keeps the digits of values near zero.
    const bool fromHigh = std::abs(high) < std::abs(low);
    const auto steps = cast<Real>(cwise<ops::Subtract>(index, all(fromHigh ? size - 1 : 0)));
    const auto between = cwise<ops::Add>(all(fromHigh ? high : low), cwise<ops::Multiply>(steps, all(step)));
    const bool farEndIsLow = fromHigh && size > 1;
    return select(cwise<ops::Equal>(index, all(farEndIsLow ? 0 : size - 1)), all(farEndIsLow ? low : high), between);
  }
}

}  // namespace lazuli::detail
