#pragma once

#include <cstdint>

#include "backend/view.hpp"

namespace lazuli::detail {

/// Fast may fail or lose accuracy where Safe does not.
enum class SvdMethod : bool { Fast, Safe };

/// matrix = u * diagonal(values) * vAdjoint, all square. The values are real and descend.
struct SvdProblem {
  View matrix;  ///< It is destroyed.
  View values;
  View u;  ///< Empty, with vAdjoint, for the values alone.
  View vAdjoint;
  std::int32_t* status;
};

/// The orthogonal and spectral decompositions of one side. Views are column-major, and vectors gapless. Elements are
/// finite, and the largest is far from overflow and underflow. A `status` is LAPACK's info, in the backend's memory.
class Decompositions {
 public:
  /// In place, as LAPACK's geqrf: R, with reflectors below it whose factors go to `tau`.
  virtual void factorQr(const View& matrix, const View& tau) = 0;
  /// The same, taking the longest remaining column at each step. Column j came from column `order[j]`.
  virtual void factorPivotedQr(const View& matrix, const View& tau, Index* order) = 0;
  /// b = Q * b, or adjoint(Q) * b, where Q is the product of a reflector for each column of `vectors`.
  virtual void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b) = 0;

  /// Reads the lower triangle. The values are real and ascend; the matrix becomes the vectors, or is destroyed.
  virtual void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status) = 0;
  /// Destroys the matrix. The values are complex. `vectors` may be empty; real ones are packed as by LAPACK's geev.
  virtual void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status) = 0;
  virtual void singularValues(const SvdProblem& problem, SvdMethod method) = 0;

 protected:
  ~Decompositions() = default;
};

}  // namespace lazuli::detail
