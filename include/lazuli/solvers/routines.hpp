#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lazuli/core/shape.hpp"
#include "lazuli/expr/statements.hpp"
#include "lazuli/solvers/lu_factors.hpp"

// The compiled library's part of the solver classes. Shapes have been checked. What a routine writes is column-major,
// and overlaps nothing else that it is given, unless it says otherwise.

namespace lazuli::detail {

enum class Failure : std::uint8_t {
  None,
  NotComputed,
  NotFinite,
  Overflow,
  Singular,
  NotPositiveDefinite,
  NeedsBlockPivot,
  NoConvergence,
  IllConditioned
};

/// Throws Error for NotComputed, and NumericalError for any other failure.
LAZULI_API void requireSuccess(const char* operation, Failure failure, Index rows, Index cols);

/// Row or column i of the factored matrix was number `order[i]`. An empty order moves nothing.
using Order = std::vector<Index>;
LAZULI_API Order inverseOf(const Order& order);

/// What the host keeps of a factorisation.
struct Pivots {
  Failure failure = Failure::NotComputed;
  std::vector<Number> values;  ///< The diagonal of D, R or U, or the singular values.
  Order rows;
  Order cols;

  LAZULI_API double largest() const;
  LAZULI_API Index countAbove(double bound) const;
  /// Of the values and the orders. NaN if the matrix was not finite.
  LAZULI_API Determinant determinant() const;
};

/// An estimate of 1 / (norm(A) * norm(inverse(A))), in the 1-norm, for a product of triangular and diagonal factors.
LAZULI_API double reciprocalCondition(std::span<const Factor> factors);
/// The same for the L and U that one matrix holds.
LAZULI_API double reciprocalConditionOfLu(const Operand& lu);
/// The same for L * adjoint(L).
LAZULI_API double reciprocalConditionOfLlt(const Operand& lower);

LAZULI_API Pivots factorLdlt(const Operand& matrix);
LAZULI_API void solveLdlt(const Operand& x, const Operand& ldlt, const Pivots& pivots, const Operand& b);
LAZULI_API double reciprocalConditionOfLdlt(const Operand& ldlt);

LAZULI_API Pivots factorFullPivLu(const Operand& matrix);
LAZULI_API void solveFullPivLu(const Operand& x, const Operand& lu, const Pivots& pivots, Index rank, const Operand& b);
/// The rank is taken to be `lu.cols - basis.cols`.
LAZULI_API void kernelOfFullPivLu(const Operand& basis, const Operand& lu, const Pivots& pivots);

/// Q, as LAPACK's geqrf leaves it: a reflector below the diagonal of `qr` for each element of `tau`.
struct Reflectors {
  Operand qr;
  Operand tau;
  bool transposed = false;
  bool conjugated = false;
};

enum class Pivoting : bool { None, Columns };

/// Without pivoting, a zero on the diagonal of R is a failure.
LAZULI_API Pivots factorQr(const Reflectors& inPlace, Pivoting pivoting);
/// x = Q * b. The two may overlap, and have any strides.
LAZULI_API void multiplyByReflectors(const Operand& x, const Reflectors& q, const Operand& b);
/// The least-squares solution that uses the first `rank` columns of R.
LAZULI_API void solveQr(const Operand& x, const Reflectors& q, const Pivots& pivots, Index rank, const Operand& b);
LAZULI_API Determinant determinantOfQr(const Reflectors& q, const Pivots& pivots);

/// Makes `z`, the QR of the adjoint of the first `z.qr.cols` rows of R, taken last to first.
LAZULI_API void completeQr(const Reflectors& z, const Operand& qr);
/// The least-squares solution of least norm.
LAZULI_API void solveCompleteQr(const Operand& x, const Reflectors& q, const Reflectors& z, const Pivots& pivots,
                                const Operand& b);

/// Reads the lower triangle; the matrix becomes the vectors, or is destroyed. After a failure the results are NaN.
LAZULI_API Failure solveSelfAdjointEigen(const Operand& matrix, const Operand& values, bool withVectors);
/// The same for one of Eigen's generalised problems, which `options` names. `b` is destroyed.
LAZULI_API Failure solveGeneralizedEigen(const Operand& a, const Operand& b, const Operand& values, int options);
/// Destroys the matrix. `vectors` may be empty; real ones hold each conjugate pair as its real and imaginary parts.
/// A complex matrix's values come in order of modulus.
LAZULI_API Failure solveEigen(const Operand& matrix, const Operand& values, const Operand& vectors);
LAZULI_API void unpackEigenvectors(const Operand& to, const Operand& packed, const Operand& values);

/// Destroys the matrix. Each of `u` and `v` is thin, full, or empty if it is not wanted.
LAZULI_API Pivots factorSvd(const Operand& matrix, const Operand& values, const Operand& u, const Operand& v);
LAZULI_API void solveSvd(const Operand& x, const Operand& u, const Pivots& values, const Operand& v, Index rank,
                         const Operand& b);

// The destinations of these may overlap their sources, and have any strides.
LAZULI_API void solveAnySystem(const Operand& x, const Operand& a, const Operand& b);
LAZULI_API void exponentiate(const Operand& to, const Operand& matrix);
LAZULI_API void raiseToPower(const Operand& to, const Operand& matrix, std::int64_t exponent);

}  // namespace lazuli::detail
