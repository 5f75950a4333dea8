#pragma once

#include <type_traits>

#include "lazuli/core/matrix.hpp"

namespace lazuli {
namespace detail {

template <class Plain, Backing backing, bool flat, class Owner = NotOwned>
using ViewOfPlain = Expr<Strided<typename TraitsFor<Plain>::Shape, backing, flat, Owner>, TraitsFor<Plain>::isArray,
                         !std::is_const_v<Plain>>;

template <class Plain, class StrideType>
using MapBase = ViewOfPlain<Plain, Backing::Unmanaged,
                            StrideType::InnerStrideAtCompileTime == 0 && StrideType::OuterStrideAtCompileTime == 0>;

}  // namespace detail

/// Your own host memory as a matrix or array. It is read at each use, and written by the end of the statement.
template <class Plain, int Alignment, class StrideType>
class Map : public detail::MapBase<Plain, StrideType> {
  using Base = detail::MapBase<Plain, StrideType>;
  using S = typename detail::TraitsFor<Plain>::Shape;
  using Pointer = std::conditional_t<std::is_const_v<Plain>, const typename S::Scalar*, typename S::Scalar*>;

 public:
  LAZULI_INLINE explicit Map(Pointer elements, const StrideType& stride = {}) : Map(elements, Base::shape(), stride) {}
  LAZULI_INLINE Map(Pointer elements, Index size, const StrideType& stride = {})
      : Map(elements, Base::shape(size), stride) {}
  LAZULI_INLINE Map(Pointer elements, Index rows, Index cols, const StrideType& stride = {})
      : Map(elements, Base::shape(rows, cols), stride) {}

  using Base::operator=;

 private:
  LAZULI_INLINE Map(Pointer elements, detail::Position size, const StrideType& stride)
      : Base({strided(elements, size, stride), {}}) {}

  LAZULI_INLINE static detail::Operand strided(Pointer elements, detail::Position size, const StrideType& stride) {
    detail::Operand whole = detail::packedOperand<S>(nullptr, elements, size.row, size.col);
    Index& inner = S::rowMajor ? whole.colStride : whole.rowStride;
    Index& outer = S::rowMajor ? whole.rowStride : whole.colStride;
    if constexpr (StrideType::InnerStrideAtCompileTime != 0) inner = stride.inner();
    outer = StrideType::OuterStrideAtCompileTime != 0 ? stride.outer() : outer * inner;
    return whole;
  }
};

}  // namespace lazuli
