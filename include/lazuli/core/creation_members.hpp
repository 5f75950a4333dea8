#pragma once

#include "lazuli/core/reduction_members.hpp"
#include "lazuli/expr/generated.hpp"

namespace lazuli::detail {

template <class S>
LAZULI_INLINE Position checkedShape(const char* operation, Index rows, Index cols) {
  requireNonNegative(operation, rows, cols);
  if (sizeOr<S::rows>(rows) != rows || sizeOr<S::cols>(cols) != cols) {
    throwMismatch(operation, sizeOr<S::rows>(rows), sizeOr<S::cols>(cols), rows, cols);
  }
  return {rows, cols};
}

/// Zero, Ones, Constant, Identity, Random, LinSpaced and Unit, with their set... forms. Each takes rows and columns,
/// a vector's size, or nothing for a fixed size. A large one is made on the side that first needs it.
template <class Derived>
class CreationMembers : public ReductionMembers<Derived> {
  using S = typename Traits<Derived>::Shape;
  using T = typename S::Scalar;
  static constexpr bool isArray = Traits<Derived>::isArray;

 public:
  LAZULI_INLINE static auto Constant(Index rows, Index cols, const T& value) {
    return filled(shape(rows, cols), value);
  }
  LAZULI_INLINE static auto Constant(Index size, const T& value) { return filled(shape(size), value); }
  LAZULI_INLINE static auto Constant(const T& value) { return filled(shape(), value); }

  LAZULI_INLINE static auto Zero(auto... sizes) { return filled(shape(static_cast<Index>(sizes)...), T(0)); }
  LAZULI_INLINE static auto Ones(auto... sizes) { return filled(shape(static_cast<Index>(sizes)...), T(1)); }
  LAZULI_INLINE static auto Identity(auto... sizes) {
    return wrap<isArray>(detail::Identity<S>{shape(static_cast<Index>(sizes)...)});
  }

  /// Uniform on [-1, 1), or over all of an integer type; seeded by std::srand.
  static auto Random(auto... sizes) {
    const Position known = shape(static_cast<Index>(sizes)...);
    return wrap<isArray>(random<S>(known.row, known.col));
  }

  static auto LinSpaced(Index size, const T& low, const T& high) {
    shape(size);
    return wrap<isArray>(transposedIf<S::isRow>(linSpaced<S::size>(size, low, high)));
  }
  static auto LinSpaced(const T& low, const T& high) { return LinSpaced(shape().row * shape().col, low, high); }

  static auto Unit(Index size, Index index) {
    shape(size);
    requireInside("Unit", index, 0, 1, 1, size, 1);
    const auto identity = detail::Identity<Shape<T, S::size, S::size>>{{size, size}};
    return wrap<isArray>(transposedIf<S::isRow>(colRange<1>(identity, index, 1)));
  }
  static auto Unit(Index index) { return Unit(shape().row * shape().col, index); }
  static auto UnitX() { return Unit(0); }
  static auto UnitY() { return Unit(1); }
  static auto UnitZ() { return Unit(2); }
  static auto UnitW() { return Unit(3); }

  // With no sizes, these keep the shape.
  LAZULI_INLINE Derived& setConstant(const T& value) { return set(Constant(this->rows(), this->cols(), value)); }
  Derived& setConstant(Index size, const T& value) { return set(Constant(size, value)); }
  Derived& setConstant(Index rows, Index cols, const T& value) { return set(Constant(rows, cols, value)); }
  LAZULI_INLINE void fill(const T& value) { setConstant(value); }
  LAZULI_INLINE Derived& setZero(auto... sizes) { return set(filled(newShape(sizes...), T(0))); }
  LAZULI_INLINE Derived& setOnes(auto... sizes) { return set(filled(newShape(sizes...), T(1))); }
  Derived& setIdentity(auto... sizes) { return set(Identity(newShape(sizes...).row, newShape(sizes...).col)); }
  Derived& setRandom(auto... sizes) { return set(Random(newShape(sizes...).row, newShape(sizes...).col)); }
  Derived& setLinSpaced(Index size, const T& low, const T& high) { return set(LinSpaced(size, low, high)); }
  Derived& setLinSpaced(const T& low, const T& high) { return setLinSpaced(this->size(), low, high); }
  Derived& setUnit(Index size, Index index) { return set(Unit(size, index)); }
  Derived& setUnit(Index index) { return setUnit(this->size(), index); }

 protected:
  LAZULI_INLINE static Position shape(Index rows, Index cols) { return checkedShape<S>("size", rows, cols); }
  LAZULI_INLINE static Position shape(Index size) {
    static_assert(S::isVector, "lazuli: a matrix needs both its rows and its columns");
    return S::isRow ? shape(1, size) : shape(size, 1);
  }
  LAZULI_INLINE static Position shape() {
    static_assert(S::isFixed, "lazuli: a dynamic matrix needs its sizes");
    return {S::rows, S::cols};
  }

 private:
  LAZULI_INLINE static auto filled(Position size, const T& value) { return wrap<isArray>(Filled<S>{size, value}); }

  LAZULI_INLINE Position newShape(auto... sizes) const {
    if constexpr (sizeof...(sizes) == 0) {
      return {this->rows(), this->cols()};
    } else {
      return shape(static_cast<Index>(sizes)...);
    }
  }

  LAZULI_INLINE Derived& set(const auto& expression) { return this->derived().assignNode(expression.node()); }
};

}  // namespace lazuli::detail
