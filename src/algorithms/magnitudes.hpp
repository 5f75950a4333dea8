#pragma once

#include <optional>
#include <vector>

#include "lazuli/core/operand.hpp"

// Sizes of elements, and the exact scaling that keeps them in range. No operand is marked as conjugated.

namespace lazuli::detail {

/// Of the real and imaginary parts of a column-major matrix; NaN if any is, and 0 if there are none.
double largestPartOf(const Operand& matrix);

/// The largest modulus in each column, and the sum of the moduli, of a matrix that is not empty.
std::vector<double> largestOfColumns(const Operand& matrix);
std::vector<double> sumsOfColumns(const Operand& matrix);
double oneNormOf(const Operand& matrix);

/// The largest residual, relative to the norms that made it, with which a decomposition of a square matrix is accepted.
double toleranceFor(const Operand& matrix);

/// The power of two that brings `magnitude` near 1, as far as a normal number of that type can.
double reciprocalPowerOfTwo(double magnitude, ScalarType type);

/// Scales a column-major matrix by a power of two, if its squares could otherwise overflow or underflow. Returns the
/// factor that undoes this, or nothing if the matrix is not finite, as vendors' routines may then never return.
std::optional<double> bringIntoRange(const Operand& matrix);

/// The same for the lower triangle, which first becomes the whole of a self-adjoint matrix that is not empty.
std::optional<double> bringSelfAdjointIntoRange(const Operand& matrix);

/// Multiplies a column-major matrix by a real number.
void scaleBy(const Operand& matrix, double factor);

/// to = the upper triangle of `from`, with zeros below it.
void copyUpperTriangle(const Operand& to, const Operand& from);

}  // namespace lazuli::detail
