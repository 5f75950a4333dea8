#pragma once

#include <type_traits>

#include "lazuli/expr/part.hpp"

// The nodes that hold elements.

namespace lazuli::detail {

struct NotOwned {};

constexpr Facts directFacts(Backing backing, bool flat) { return {.backing = backing, .direct = true, .flat = flat}; }

/// Memory, an offset and strides: a block, a Map or a Ref. With a StorageOwner, it keeps a temporary alive.
template <class S, Backing backing, bool flat = false, class Owner = NotOwned>
struct Strided {
  using Shape = S;
  using Form = LeafForm<typename S::Scalar>;
  static constexpr Facts facts = directFacts(backing, flat);

  Operand elements;
  [[no_unique_address]] Owner owner;

  LAZULI_INLINE Index rows() const { return sizeOr<S::rows>(elements.rows); }
  LAZULI_INLINE Index cols() const { return sizeOr<S::cols>(elements.cols); }

  /// `elements`, with all that the type knows spelled out for the optimiser.
  LAZULI_INLINE Operand operand() const {
    return {backing == Backing::Unmanaged ? nullptr : elements.storage,
            backing == Backing::Storage ? nullptr : elements.unmanaged,
            elements.offset,
            rows(),
            cols(),
            flat ? (S::rowMajor ? cols() : 1) : elements.rowStride,
            flat ? (S::rowMajor ? 1 : rows()) : elements.colStride,
            scalarTypeOf<typename S::Scalar>()};
  }

  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const { *cursor.leaf++ = operand().through(window); }

  template <class P>
  LAZULI_INLINE auto through(const P& part) const {
    return holding < typename P::template ShapeOf<S>,
           flat && P::kind == PartKind::Transpose > (operand().through(part.window));
  }

  /// Other elements of the same memory.
  template <class Other, bool otherFlat>
  LAZULI_INLINE auto holding(const Operand& other) const {
    return Strided<Other, backing, otherFlat, Owner>{other, owner};
  }
};

/// All of a matrix object. Held by pointer, it follows the object through resizing; a fixed-size temporary is held by
/// value.
template <class Holder, bool isTransposed = false>
struct Whole {
  using Elements = std::remove_cv_t<std::remove_pointer_t<Holder>>;
  using Own = typename Elements::Shape;
  using Shape =
      std::conditional_t<isTransposed, detail::Shape<typename Own::Scalar, Own::cols, Own::rows, !Own::rowMajor>, Own>;
  using Form = LeafForm<typename Own::Scalar>;
  static constexpr Facts facts = directFacts(Own::isFixed ? Backing::Unmanaged : Backing::Storage, true);

  Holder holder;

  LAZULI_INLINE Operand operand() const {
    Operand whole;
    if constexpr (std::is_pointer_v<Holder>) {
      whole = holder->operand();
    } else {
      whole = holder.operand();
    }
    return isTransposed ? whole.transposed() : whole;
  }

  LAZULI_INLINE Index rows() const { return operand().rows; }
  LAZULI_INLINE Index cols() const { return operand().cols; }
  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const { *cursor.leaf++ = operand().through(window); }

  template <class P>
    requires(P::kind == PartKind::Transpose || std::is_pointer_v<Holder>)
  LAZULI_INLINE auto through([[maybe_unused]] const P& part) const {
    if constexpr (P::kind == PartKind::Transpose) {
      return Whole<Holder, !isTransposed>{holder};
    } else {
      return holding<typename P::template ShapeOf<Shape>, false>(operand().through(part.window));
    }
  }

  template <class Other, bool otherFlat>
    requires std::is_pointer_v<Holder>
  LAZULI_INLINE auto holding(const Operand& other) const {
    return Strided<Other, facts.backing, otherFlat>{other, {}};
  }
};

/// One value everywhere. The scalars of an expression are such nodes.
template <class S>
struct Filled {
  using Shape = S;
  using Scalar = typename S::Scalar;
  using Form = ConstantForm<Scalar>;
  static constexpr Facts facts{.flat = true};

  Position shape;
  Scalar value;

  LAZULI_INLINE Index rows() const { return sizeOr<S::rows>(shape.row); }
  LAZULI_INLINE Index cols() const { return sizeOr<S::cols>(shape.col); }
  LAZULI_INLINE void collect(Cursor& cursor, const Window& /*window*/) const {
    *cursor.scalar++ = ScalarSlot::of(value);
  }
  Pattern pattern() const { return {Pattern::Kind::Constant, ScalarSlot::of(value), {}}; }

  template <class P>
  LAZULI_INLINE auto through(const P& part) const {
    return Filled<typename P::template ShapeOf<S>>{{part.rows(), part.cols()}, value};
  }
};

template <class N>
inline constexpr bool isFilled = false;
template <class S>
inline constexpr bool isFilled<Filled<S>> = true;

template <class N, class T>
LAZULI_INLINE auto filledLike(const N& node, T value) {
  return Filled<WithScalar<typename N::Shape, T>>{{node.rows(), node.cols()}, value};
}

/// row - col at each element, from which identities, triangles and ranges are made.
template <class S>
struct Offsets {
  using Shape = WithScalar<S, Index>;
  using Form = MappedForm<MapKind::Affine, OffsetForm>;
  static constexpr Facts facts{.inputs = 4};

  Position shape;

  LAZULI_INLINE Index rows() const { return sizeOr<S::rows>(shape.row); }
  LAZULI_INLINE Index cols() const { return sizeOr<S::cols>(shape.col); }
  LAZULI_INLINE void collect(Cursor& cursor, const Window& window) const {
    *cursor.map++ = {window, {0, 0}, MapKind::Affine};
    *cursor.leaf++ = {nullptr, nullptr, 0, 0, 0, 0, 0, ScalarType::Int64};
  }
};

template <class N>
LAZULI_INLINE auto offsetsLike(const N& node) {
  return Offsets<WithScalar<typename N::Shape, Index>>{{node.rows(), node.cols()}};
}

}  // namespace lazuli::detail
