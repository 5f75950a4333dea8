#pragma once

#include <memory>

#include "lazuli/core/operand.hpp"

namespace lazuli {

/// A determinant as `sign * exp(logAbs)`. The sign has modulus 1, or is 0, with a logAbs of -Inf, for a singular
/// matrix.
template <class Scalar>
struct LogDeterminant {
  Scalar sign;
  detail::RealOf<Scalar> logAbs;
};

namespace detail {

/// A determinant as `mantissa * 2^exponent`.
struct Determinant {
  Number mantissa;
  std::int64_t exponent;

  LAZULI_API Number value() const;
  LAZULI_API LogDeterminant<Number> logarithm() const;

  template <class T>
  LogDeterminant<T> logarithmAs() const {
    const auto [sign, logAbs] = logarithm();
    return {scalarFrom<T>(sign), static_cast<RealOf<T>>(logAbs)};
  }
};

LAZULI_API Determinant determinantOf(const Operand& matrix);

/// P * A = L * U, kept on the side and in the layout that made it. It never changes, so threads may share it.
class LAZULI_API LuFactors {
 public:
  /// Queues the factorisation of a square matrix and does not wait.
  explicit LuFactors(const Operand& matrix);
  ~LuFactors();

  LuFactors(const LuFactors&) = delete;
  LuFactors& operator=(const LuFactors&) = delete;

  Index order() const;
  /// L below the diagonal, and U on and above it.
  Operand factors() const;
  /// An Int64 column: row i of P * A is row `rowOrder[i]` of A.
  Operand rowOrder() const;

  // The first of these to be called waits for the factorisation.
  bool succeeded() const;
  Determinant determinant() const;
  /// x = inverse(A) * b. Throws NumericalError, naming `operation`, unless the factorisation succeeded.
  void solve(const Operand& x, const Operand& b, const char* operation) const;
  void invert(const Operand& to) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail
}  // namespace lazuli
