#pragma once

#include <algorithm>
#include <string>
#include <type_traits>
#include <utility>

#include "lazuli/core/permutation_matrix.hpp"
#include "lazuli/core/structured_views.hpp"
#include "lazuli/solvers/routines.hpp"

// What the solver classes share. Each keeps its results in matrices of its own, which `compute` reuses, and which stay
// on the side that made them until the other needs them.

namespace lazuli {

// NOLINTBEGIN(misc-unused-using-decls)
using Eigen::ABx_lx, Eigen::Ax_lBx, Eigen::BAx_lx, Eigen::ComputeEigenvectors, Eigen::EigenvaluesOnly;
using Eigen::ColPivHouseholderQRPreconditioner, Eigen::FullPivHouseholderQRPreconditioner;
using Eigen::ComputeFullU, Eigen::ComputeFullV, Eigen::ComputeThinU, Eigen::ComputeThinV;
using Eigen::Default, Eigen::Default_t, Eigen::HouseholderQRPreconditioner, Eigen::NoQRPreconditioner;
// NOLINTEND(misc-unused-using-decls)

namespace detail {

/// The column-major matrix with the sizes of M.
template <class M, class T = typename M::Scalar>
using FactorFor = Matrix<T, M::RowsAtCompileTime, M::ColsAtCompileTime>;

/// A column as long as the diagonal of M.
template <class M, class T = typename M::Scalar>
using DiagonalFor = Vector<T, std::min<int>(M::RowsAtCompileTime, M::ColsAtCompileTime)>;  // Dynamic is negative

template <class Plain>
Operand operandOf(const Plain& matrix) {
  return matrix.node().operand();
}

/// A node that keeps the elements of a matrix alive, and sees later changes to them if its size is dynamic.
template <class Plain>
auto sharedNodeOf(const Plain& matrix) {
  return static_cast<const Plain&&>(matrix).node();
}

/// Takes over a temporary of the same type, and copies anything else.
template <class Plain, class E>
void takeMatrix(Plain& to, E&& matrix) {
  static_assert(FieldScalar<typename Plain::Scalar>, "lazuli: decompositions need floating-point scalars");
  to = std::forward<E>(matrix);
}

/// The same, leaving the UpLo triangle of a self-adjoint matrix as the lower one.
template <int UpLo, class Plain, class E>
void takeLower(Plain& to, E&& matrix) {
  if constexpr (UpLo == Lower) {
    takeMatrix(to, std::forward<E>(matrix));
  } else {
    takeMatrix(to, matrix.derived().matrix().adjoint());
  }
}

inline ComputationInfo infoOf(const char* name, Failure failure) {
  if (failure == Failure::NotComputed) requireSuccess(name, failure, 0, 0);
  if (failure == Failure::None) return Success;
  return failure == Failure::NoConvergence ? NoConvergence : NumericalIssue;
}

/// The P with which column j of A * P is column `order[j]` of A.
template <int Size>
PermutationMatrix<Size> permutationOf(const Order& order) {
  const Eigen::Map<const Eigen::Matrix<Index, Dynamic, 1>> indices(order.data(), std::ssize(order));
  return PermutationMatrix<Size>(VectorXi(indices.cast<int>()));
}

/// Derived has `name`, `rows()`, `cols()` and `solveInto(x, b)`, and sets `pivots_`.
template <class Derived, class M>
class Decomposition {
 public:
  using MatrixType = M;
  using Scalar = typename M::Scalar;
  using RealScalar = typename M::RealScalar;

  /// Computing never throws on bad numbers: this tells, and solving then throws NumericalError.
  ComputationInfo info() const { return infoOf(Derived::name, pivots_.failure); }

  /// The x of A * x = b, evaluated at once.
  template <MatrixExpression E>
  auto solve(const E& b) const {
    using From = typename NodeOf<const E&>::Shape;
    static_assert(std::is_same_v<typename From::Scalar, Scalar> || std::is_same_v<typename From::Scalar, RealScalar>,
                  "lazuli: the right-hand side needs the scalar type of the decomposition");
    requireSuccess();
    if (b.rows() != self().rows()) throwMismatch(Derived::name, self().rows(), self().cols(), b.rows(), b.cols());
    auto x = Matrix<Scalar, M::ColsAtCompileTime, From::cols>::uninitialized(self().cols(), b.cols());
    if (x.size() > 0) self().solveInto(operandOf(x), direct(cast<Scalar>(nodeOf(b))).operand());
    return wrap<false>(std::move(x).node());
  }

 protected:
  const Derived& self() const { return static_cast<const Derived&>(*this); }

  void requireSuccess() const { detail::requireSuccess(Derived::name, pivots_.failure, self().rows(), self().cols()); }

  /// Throws Error unless `compute` has been called.
  const Pivots& pivots() const {
    info();
    return pivots_;
  }

  /// The solution for the identity.
  auto solveForIdentity() const {
    return solve(Matrix<Scalar, M::RowsAtCompileTime, M::RowsAtCompileTime>::Identity(self().rows(), self().rows()));
  }

  Pivots pivots_;
};

/// A decomposition whose pivots show the rank.
template <class Derived, class M>
class RankRevealing : public Decomposition<Derived, M> {
 public:
  using typename Decomposition<Derived, M>::RealScalar;

  /// Pivots of at most this share of the largest count as zero.
  Derived& setThreshold(RealScalar share) {
    threshold_ = share;
    return static_cast<Derived&>(*this);
  }
  Derived& setThreshold(Default_t /*byDefault*/) { return setThreshold(RealScalar(-1)); }

  /// By default, epsilon times the length of the diagonal.
  RealScalar threshold() const {
    const Index length = std::min(this->self().rows(), this->self().cols());
    return threshold_ >= 0 ? threshold_ : NumTraits<RealScalar>::epsilon() * static_cast<RealScalar>(length);
  }

  RealScalar maxPivot() const { return static_cast<RealScalar>(this->pivots().largest()); }

  /// Throws NumericalError if the matrix was not finite.
  Index rank() const {
    this->requireSuccess();
    return this->pivots_.countAbove(this->pivots_.largest() * static_cast<double>(threshold()));
  }
  Index dimensionOfKernel() const { return this->self().cols() - rank(); }
  bool isInjective() const { return rank() == this->self().cols(); }
  bool isSurjective() const { return rank() == this->self().rows(); }
  bool isInvertible() const { return isInjective() && isSurjective(); }

 protected:
  /// Throws NumericalError unless `isInvertible()`.
  auto checkedInverse() const {
    const Derived& a = this->self();
    requireSquare("inverse", a);
    if (!isInvertible()) detail::requireSuccess("inverse", Failure::Singular, a.rows(), a.cols());
    return this->solveForIdentity();
  }

 private:
  RealScalar threshold_ = -1;
};

}  // namespace detail

/// The steps that `Solver(arguments...)` would take, as in `explain<FullPivLU<MatrixXd>>(A)`. No element is read, so
/// where the elements decide, these are the steps of the ordinary case.
template <class Solver, class... Arguments>
  requires(!detail::Expression<Solver> && std::is_constructible_v<Solver, const Arguments&...>)
std::string explain(const Arguments&... arguments) {
  return detail::rehearse([&] { const Solver solver(arguments...); });
}

}  // namespace lazuli
