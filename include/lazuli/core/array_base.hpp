#pragma once

#include "lazuli/core/dense_base.hpp"

namespace lazuli {

/// Arrays and their expressions, on which every operator works element by element.
template <class Derived>
class ArrayBase : public DenseBase<Derived> {
  static constexpr bool isArray = true;

 public:
  using DenseBase<Derived>::operator=;
  Derived& operator=(const ArrayBase& source) { return this->derived().assignNode(detail::nodeOf(source)); }
  Derived& operator=(const typename DenseBase<Derived>::Scalar& value) { return this->setConstant(value); }

  // clang-format off
#define LAZULI_FUNCTION(Op, name, ...) LAZULI_UNARY_MEMBER(Op, name)
  LAZULI_ARRAY_FUNCTIONS(LAZULI_FUNCTION)
#undef LAZULI_FUNCTION
  LAZULI_UNARY_MEMBER(Not, operator!)
  LAZULI_BINARY_MEMBER(Pow, pow)
  LAZULI_BINARY_MEMBER(Min, min)
  LAZULI_BINARY_MEMBER(Max, max)
  // clang-format on

 protected:
  ArrayBase() = default;
  ArrayBase(const ArrayBase&) = default;
  ~ArrayBase() = default;
};

}  // namespace lazuli
