#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "lazuli/core/operand.hpp"
#include "lazuli/core/shape.hpp"

// What a Matrix or an Array holds.

namespace lazuli::detail {

template <class S>
LAZULI_INLINE Operand packedOperand(Storage* storage, const void* unmanaged, Index rows, Index cols) {
  return {storage,
          static_cast<std::byte*>(const_cast<void*>(unmanaged)),
          0,
          rows,
          cols,
          S::rowMajor ? cols : 1,
          S::rowMajor ? 1 : rows,
          scalarTypeOf<typename S::Scalar>()};
}

template <class S>
struct FixedElements {
  using Shape = S;

  std::array<typename S::Scalar, S::size> values;

  LAZULI_INLINE Operand operand() const { return packedOperand<S>(nullptr, values.data(), S::rows, S::cols); }
};

template <class S>
struct DynamicElements {
  using Shape = S;
  static constexpr Position empty{sizeOr<S::rows>(0), sizeOr<S::cols>(0)};

  StorageOwner owner;
  Position shape = empty;

  DynamicElements() = default;
  LAZULI_INLINE explicit DynamicElements(Position size)
      : owner(size.row, size.col, sizeof(typename S::Scalar)), shape(size) {}
  DynamicElements(DynamicElements&& other) noexcept
      : owner(std::move(other.owner)), shape(std::exchange(other.shape, empty)) {}
  DynamicElements& operator=(DynamicElements&& other) noexcept {
    std::swap(owner, other.owner);
    std::swap(shape, other.shape);
    return *this;
  }
  ~DynamicElements() = default;

  LAZULI_INLINE Operand operand() const {
    return packedOperand<S>(owner.get(), nullptr, sizeOr<S::rows>(shape.row), sizeOr<S::cols>(shape.col));
  }

  /// Whether the storage has room for exactly this shape.
  LAZULI_INLINE bool fits(Position size) const {
    Index elements = 0;
    return !__builtin_mul_overflow(size.row, size.col, &elements) && elements == shape.row * shape.col;
  }
};

template <class S>
using PlainElements = std::conditional_t<S::isFixed, FixedElements<S>, DynamicElements<S>>;

}  // namespace lazuli::detail
