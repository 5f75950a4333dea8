#pragma once

#include <initializer_list>

#include "lazuli/core/expression.hpp"
#include "lazuli/core/iterator.hpp"
#include "lazuli/core/slicing.hpp"
#include "lazuli/runtime/scoped_view.hpp"

namespace lazuli::detail {

/// The members of every matrix, array and expression that give its sizes, its elements and its memory.
template <class Derived>
class ElementAccess {
  using S = typename Traits<Derived>::Shape;
  static constexpr bool mayWrite = Traits<Derived>::writable;

 public:
  using DerivedType = Derived;
  using Scalar = typename S::Scalar;
  using RealScalar = RealOf<Scalar>;
  using Index = lazuli::Index;
  using value_type = Scalar;
  using PlainObject = PlainFor<S, Traits<Derived>::isArray>;
  using PlainMatrix = PlainFor<S, false>;
  using PlainArray = PlainFor<S, true>;

  static constexpr int RowsAtCompileTime = S::rows;
  static constexpr int ColsAtCompileTime = S::cols;
  static constexpr int SizeAtCompileTime = S::size;
  static constexpr int MaxRowsAtCompileTime = S::rows;
  static constexpr int MaxColsAtCompileTime = S::cols;
  static constexpr bool IsVectorAtCompileTime = S::isVector;
  static constexpr bool IsRowMajor = S::rowMajor;

  LAZULI_INLINE Derived& derived() { return static_cast<Derived&>(*this); }
  LAZULI_INLINE const Derived& derived() const { return static_cast<const Derived&>(*this); }
  Derived& const_cast_derived() const { return const_cast<Derived&>(derived()); }

  LAZULI_INLINE Index rows() const { return derived().node().rows(); }
  LAZULI_INLINE Index cols() const { return derived().node().cols(); }
  LAZULI_INLINE Index size() const { return rows() * cols(); }
  Index innerSize() const { return S::rowMajor ? cols() : rows(); }
  Index outerSize() const { return S::rowMajor ? rows() : cols(); }

  Index rowStride() const { return derived().node().operand().rowStride; }
  Index colStride() const { return derived().node().operand().colStride; }
  Index innerStride() const { return S::rowMajor ? colStride() : rowStride(); }
  Index outerStride() const { return S::rowMajor ? rowStride() : colStride(); }

  /// By value, from wherever the matrix is. It moves an element and not the matrix, until that has cost as much.
  LAZULI_INLINE Scalar coeff(Index row, Index col) const { return valueAt(derived().node(), at(row, col)); }
  LAZULI_INLINE Scalar coeff(Index index) const { return valueAt(derived().node(), at(index)); }

  /// Sets an element wherever the matrix is.
  LAZULI_INLINE void setCoeff(Index row, Index col, const Scalar& value)
    requires mayWrite
  {
    setValueAt(derived().node(), at(row, col), value);
  }
  LAZULI_INLINE void setCoeff(Index index, const Scalar& value)
    requires mayWrite
  {
    setValueAt(derived().node(), at(index), value);
  }

  /// A reference, with all of the matrix on the host. It is good until the next statement that uses the matrix.
  LAZULI_INLINE Scalar& coeffRef(Index row, Index col)
    requires mayWrite
  {
    return referenceAt(derived().node(), at(row, col));
  }
  LAZULI_INLINE Scalar& coeffRef(Index index)
    requires mayWrite
  {
    return referenceAt(derived().node(), at(index));
  }

  /// `coeffRef` where the elements can be written, and otherwise `coeff`.
  template <SingleIndex R, SingleIndex C>
  LAZULI_INLINE decltype(auto) operator()(R row, C col) {
    return element(at(resolved(row, rows() - 1), resolved(col, cols() - 1)));
  }
  template <SingleIndex R, SingleIndex C>
  LAZULI_INLINE Scalar operator()(R row, C col) const {
    return coeff(resolved(row, rows() - 1), resolved(col, cols() - 1));
  }
  template <SingleIndex I>
  LAZULI_INLINE decltype(auto) operator()(I index) {
    return element(at(resolved(index, size() - 1)));
  }
  template <SingleIndex I>
  LAZULI_INLINE Scalar operator()(I index) const {
    return coeff(resolved(index, size() - 1));
  }
  LAZULI_INLINE decltype(auto) operator[](Index index) { return element(at(index)); }
  LAZULI_INLINE Scalar operator[](Index index) const { return coeff(index); }

  LAZULI_INLINE decltype(auto) x() { return (*this)[0]; }
  LAZULI_INLINE decltype(auto) y() { return (*this)[1]; }
  LAZULI_INLINE decltype(auto) z() { return (*this)[2]; }
  LAZULI_INLINE decltype(auto) w() { return (*this)[3]; }
  LAZULI_INLINE Scalar x() const { return coeff(0); }
  LAZULI_INLINE Scalar y() const { return coeff(1); }
  LAZULI_INLINE Scalar z() const { return coeff(2); }
  LAZULI_INLINE Scalar w() const { return coeff(3); }

  /// The one element of a 1 x 1 expression.
  LAZULI_INLINE Scalar value() const {
    if (size() != 1) throwBadShape("value", "a 1 x 1 matrix", rows(), cols());
    if constexpr (S::size == 1) {
      return valueAt(fusable(derived().node()), {0, 0});
    } else {
      return coeff(0, 0);
    }
  }

  /// A pointer that is good until reallocation and never stale. From now on the host copy rules: each use on the
  /// device uploads it, and each write there is copied back. `hostView()` has no such lasting cost.
  std::conditional_t<mayWrite, Scalar, const Scalar>* data() { return exposedData(derived().node()); }
  const Scalar* data() const { return exposedData(derived().node()); }

  /// Iterators over a vector. They have the effect of `data()`.
  auto begin() { return iteratorAt<mayWrite>(derived().node(), 0); }
  auto end() { return iteratorAt<mayWrite>(derived().node(), size()); }
  auto begin() const { return iteratorAt<false>(derived().node(), 0); }
  auto end() const { return iteratorAt<false>(derived().node(), size()); }
  auto cbegin() const { return begin(); }
  auto cend() const { return end(); }

  /// Scoped access to the memory on one side, for other libraries or your own kernels.
  template <Access access = mayWrite ? Access::Write : Access::Read>
  auto hostView() {
    return scopedView<Side::Host, access>();
  }
  template <Access access = mayWrite ? Access::Write : Access::Read>
  auto deviceView() {
    return scopedView<Side::Device, access>();
  }
  template <Access access = Access::Read>
    requires(access == Access::Read)
  auto hostView() const {
    return scopedView<Side::Host, access>();
  }
  template <Access access = Access::Read>
    requires(access == Access::Read)
  auto deviceView() const {
    return scopedView<Side::Device, access>();
  }

 private:
  LAZULI_INLINE Position at(Index row, Index col) const {
    checkElement(*this, row, col);
    return {row, col};
  }
  LAZULI_INLINE Position at(Index index) const { return linearPosition(derived().node(), index); }

  LAZULI_INLINE decltype(auto) element(Position p) {
    if constexpr (mayWrite && HasReferences<NodeOf<Derived&>>) {
      return referenceAt(derived().node(), p);
    } else {
      return valueAt(derived().node(), p);
    }
  }

  template <Side side, Access access>
  auto scopedView() const {
    static_assert(NodeOf<Derived&>::facts.direct,
                  "lazuli: only a matrix or a view of one has memory; call eval() first");
    static_assert(mayWrite || access == Access::Read, "lazuli: this view is read-only");
    using T = std::conditional_t<access == Access::Read, const Scalar, Scalar>;
    return ScopedView<T, side>(derived().node().operand(), access);
  }
};

}  // namespace lazuli::detail
