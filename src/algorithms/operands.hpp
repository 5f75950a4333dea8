#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "dispatch/scaling.hpp"
#include "dispatch/temporary.hpp"
#include "lazuli/solvers/routines.hpp"
#include "support/numbers.hpp"

// The vocabulary of the algorithms: parts of operands, and statements on them, for any floating-point type.

namespace lazuli::detail {

/// A column-major operand that owns its elements.
class Local : public Operand {
 public:
  Local(ScalarType scalar, Index height, Index width) : Local(Temporary(scalar, height, width)) {}

  static Local like(const Operand& other) { return {other.type, other.rows, other.cols}; }
  static Local copyOf(const Operand& source) {
    Local copy = like(source);
    copyOperand(copy, source);
    return copy;
  }

 private:
  explicit Local(Temporary elements) : Operand(elements.operand()), elements_(std::move(elements)) {}

  Temporary elements_;
};

inline ScalarType realTypeOf(ScalarType type) {
  return isDoublePrecision(type) ? ScalarType::Double : ScalarType::Float;
}

inline double epsilonOf(ScalarType type) {
  return isDoublePrecision(type) ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
}

inline double leastNormalOf(ScalarType type) {
  return isDoublePrecision(type) ? std::numeric_limits<double>::min() : std::numeric_limits<float>::min();
}

inline Operand blockOf(const Operand& a, Index row, Index col, Index rows, Index cols) {
  return a.through(Window::block(row, col, rows, cols));
}
inline Operand cornerOf(const Operand& a, Index rows, Index cols) { return blockOf(a, 0, 0, rows, cols); }
inline Operand topRowsOf(const Operand& a, Index count) { return cornerOf(a, count, a.cols); }
inline Operand rowsFrom(const Operand& a, Index first) { return blockOf(a, first, 0, a.rows - first, a.cols); }
inline Operand diagonalOf(const Operand& a) { return a.through({std::min(a.rows, a.cols), 1, {0, 0}, {1, 1}, {0, 1}}); }
inline Operand upsideDown(const Operand& a) { return a.through({a.rows, a.cols, {a.rows - 1, 0}, {-1, 0}, {0, 1}}); }

inline Operand conjugateOf(Operand a) {
  a.conjugate = isComplexType(a.type) && !a.conjugate;
  return a;
}
inline Operand adjointOf(const Operand& a) { return conjugateOf(a.transposed()); }

/// Part 0 or 1 of complex elements.
inline Operand complexPartOf(const Operand& a, Index part) {
  return {a.storage, a.unmanaged,     2 * a.offset + part, a.rows,
          a.cols,    2 * a.rowStride, 2 * a.colStride,     realTypeOf(a.type)};
}

void fillWith(const Operand& to, double value);

/// to = alpha * a * b + beta * to.
void multiplyInto(const Operand& to, const Operand& a, const Operand& b, Number alpha = 1, Number beta = 0);

/// x = (the triangle of `matrix`) * x.
void multiplyByTriangle(const Operand& x, const Operand& matrix, Triangle triangle);

/// x = inverse(the triangle of the leading square of `matrix`) * x.
void divideByTriangle(const Operand& x, const Operand& matrix, Triangle triangle);

/// Column after column. A rehearsal reads zeros.
std::vector<Number> readNumbers(const Operand& from);
void writeNumbers(const Operand& to, std::span<const Number> numbers);

/// Row i of x is multiplied by `factors[i]`.
void multiplyRows(const Operand& x, std::span<const Number> factors);

Order identityOrder(Index size);
/// Reads an Int64 column. A rehearsal reads the identity.
Order readOrder(const Operand& column);
/// to(i, j) = from(rows[i], cols[j]).
void gatherInto(const Operand& to, const Operand& from, const Order& rows, const Order& cols = {});

}  // namespace lazuli::detail
