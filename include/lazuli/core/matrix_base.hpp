#pragma once

#include <concepts>

#include "lazuli/core/dense_base.hpp"
#include "lazuli/expr/chain.hpp"
#include "lazuli/solvers/matrix_functions.hpp"

namespace lazuli {

template <class Node, unsigned Mode, bool Writable>
class TriangularView;
template <class Node, unsigned UpLo, bool Writable>
class SelfAdjointView;
template <class Node>
class DiagonalWrapper;
template <class MatrixType>
class PartialPivLU;
template <class MatrixType, int UpLo = Lower>
class LLT;
template <class MatrixType, int UpLo = Lower>
class LDLT;
template <class MatrixType>
class FullPivLU;
template <class MatrixType>
class HouseholderQR;
template <class MatrixType>
class ColPivHouseholderQR;
template <class MatrixType>
class CompleteOrthogonalDecomposition;
template <class MatrixType>
class SelfAdjointEigenSolver;
template <class MatrixType>
class EigenSolver;
template <class MatrixType>
class ComplexEigenSolver;
template <class MatrixType, int Options = 0>
class BDCSVD;
template <class MatrixType, int Options = 0>
class JacobiSVD;

/// Matrices and their expressions, with the operators of linear algebra.
template <class Derived>
class MatrixBase : public DenseBase<Derived> {
  using S = typename detail::Traits<Derived>::Shape;
  using T = typename S::Scalar;
  static constexpr bool isArray = false;

 public:
  using DenseBase<Derived>::operator=;
  Derived& operator=(const MatrixBase& source) { return this->derived().assignNode(detail::nodeOf(source)); }

  /// An inner product, such as `u.transpose() * v`, is a scalar too.
  LAZULI_INLINE operator T() const
    requires(S::size == 1)
  {
    return this->value();
  }

  // clang-format off
  LAZULI_UNARY_MEMBER(Abs, cwiseAbs)
  LAZULI_UNARY_MEMBER(Abs2, cwiseAbs2)
  LAZULI_UNARY_MEMBER(Arg, cwiseArg)
  LAZULI_UNARY_MEMBER(Inverse, cwiseInverse)
  LAZULI_UNARY_MEMBER(Sign, cwiseSign)
  LAZULI_UNARY_MEMBER(Sqrt, cwiseSqrt)
  LAZULI_BINARY_MEMBER(Multiply, cwiseProduct)
  LAZULI_BINARY_MEMBER(Divide, cwiseQuotient)
  LAZULI_BINARY_MEMBER(Min, cwiseMin)
  LAZULI_BINARY_MEMBER(Max, cwiseMax)
  LAZULI_BINARY_MEMBER(Equal, cwiseEqual)
  LAZULI_BINARY_MEMBER(Unequal, cwiseNotEqual)

  LAZULI_READER((), adjoint(), detail::wrap<false>(detail::adjoint(self)))
  LAZULI_READER((), asDiagonal(), DiagonalWrapper(detail::asDiagonal(self)))
  LAZULI_VIEW((template <unsigned Mode>), triangularView(),
              TriangularView<std::decay_t<decltype(self)>, Mode, writable>(self))
  LAZULI_VIEW((template <unsigned UpLo>), selfadjointView(),
              SelfAdjointView<std::decay_t<decltype(self)>, UpLo, writable>(self))

  /// In a product it is a solve. Evaluating it throws NumericalError if the matrix is singular or not finite.
  LAZULI_READER((), inverse(), detail::wrap<false>(detail::inverse(self)))
  LAZULI_READER((template <detail::MatrixExpression E>), lazyProduct(E&& other),
                detail::wrap<false>(detail::product(self, detail::nodeOf(std::forward<E>(other)))))

  /// The matrix exponential. Evaluating it throws NumericalError if the matrix is not finite.
  LAZULI_READER((), exp(), detail::wrap<false>(detail::matrixFunction("exp", self, detail::exponentiate)))
  /// A negative power is that of the inverse.
  LAZULI_READER((template <std::integral I>), pow(I exponent),
                detail::wrap<false>(detail::matrixFunction("pow", self, detail::raiseToPower, exponent)))
  // clang-format on

  void adjointInPlace() { this->derived().assignNode(detail::adjoint(this->derived().node())); }

  /// The left side is conjugated.
  template <detail::Expression E>
  LAZULI_INLINE auto dot(const E& other) const {
    using detail::asColumn;
    const auto& left = this->derived().node();
    const auto& right = detail::nodeOf(other);
    if (this->size() != other.size())
      detail::throwMismatch("dot", left.rows(), left.cols(), right.rows(), right.cols());
    return detail::reduce<detail::Sum>(
        detail::cwise<detail::ops::Multiply>(detail::conjugated(asColumn(left)), asColumn(right)));
  }

  template <detail::Expression E>
  LAZULI_INLINE auto cross(const E& other) const {
    using Triple = Matrix<T, 3, 1>;
    const Triple a = this->derived();
    const Triple b = other.derived();
    const Triple c(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
    return Matrix<T, S::isRow ? 1 : 3, S::isRow ? 3 : 1>(c.conjugate());
  }

  /// A zero vector is left as it is.
  LAZULI_INLINE void normalize() {
    if (const auto length = this->norm(); length > 0) *this /= length;
  }
  LAZULI_INLINE auto normalized() const {
    const auto& value = detail::direct(this->derived().node());
    const auto length = detail::reduce<detail::Norm>(value);
    return MatrixBase::PlainObject::of(
        detail::cwise<detail::ops::Divide>(value, detail::filledLike(value, length > 0 ? length : 1)));
  }
  void stableNormalize() { normalize(); }
  auto stableNormalized() const { return normalized(); }

  /// 0 for a singular matrix, and NaN for one that is not finite. It overflows only where its value does.
  T determinant() const { return detail::determinant(this->derived().node()); }

  /// The determinant as `{sign, logAbs}`, for the large matrices whose determinant does not fit in a scalar.
  LogDeterminant<T> logDeterminant() const { return detail::logDeterminant(this->derived().node()); }

  auto partialPivLu() const { return PartialPivLU<typename MatrixBase::PlainObject>(this->derived()); }
  auto lu() const { return partialPivLu(); }
  auto llt() const { return LLT<typename MatrixBase::PlainObject>(this->derived()); }
  auto ldlt() const { return LDLT<typename MatrixBase::PlainObject>(this->derived()); }
  auto fullPivLu() const { return FullPivLU<typename MatrixBase::PlainObject>(this->derived()); }
  auto householderQr() const { return HouseholderQR<typename MatrixBase::PlainObject>(this->derived()); }
  auto colPivHouseholderQr() const { return ColPivHouseholderQR<typename MatrixBase::PlainObject>(this->derived()); }
  auto completeOrthogonalDecomposition() const {
    return CompleteOrthogonalDecomposition<typename MatrixBase::PlainObject>(this->derived());
  }
  template <int Options = 0>
  auto bdcSvd(unsigned options = Options) const {
    return BDCSVD<typename MatrixBase::PlainObject, Options>(this->derived(), options);
  }
  template <int Options = 0>
  auto jacobiSvd(unsigned options = Options) const {
    return JacobiSVD<typename MatrixBase::PlainObject, Options>(this->derived(), options);
  }

  /// Complex, even for a real matrix.
  auto eigenvalues() const {
    using Plain = typename MatrixBase::PlainObject;
    using Solver = std::conditional_t<detail::isComplex<T>, ComplexEigenSolver<Plain>, EigenSolver<Plain>>;
    return Solver(this->derived(), false).eigenvalues();
  }

  /// The largest singular value.
  auto operatorNorm() const { return bdcSvd().singularValues().template lpNorm<Infinity>(); }

 protected:
  MatrixBase() = default;
  MatrixBase(const MatrixBase&) = default;
  ~MatrixBase() = default;
};

}  // namespace lazuli
