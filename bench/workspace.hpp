#pragma once

#include <benchmark/benchmark.h>

#include <Eigen/Dense>
#include <functional>
#include <lazuli/lazuli.hpp>

#include "operations.hpp"

namespace lazuli::bench {

/// The operands and results of the statements in operations.hpp, for either library.
template <template <class> class Matrix, template <class> class Vector, template <class> class RowVector,
          template <class> class Lu, class T>
struct Workspace {
  Matrix<T> a, b, c, t, out;
  Vector<T> v, x;
  RowVector<T> r, y;
  T s = 0;
  Lu<Matrix<T>> lu;
  Index i = 0;
  Index j = 0;
  Index m = 0;  ///< One less than the rows.
  Index n = 0;

  /// Does an operation a number of times.
  std::function<void(Index)> loopOf(const Operation& operation) {
#define LAZULI_LOOP(label, baseline, reads, passes, ...) \
  if (operation.name == (label)) return loop([this] { __VA_ARGS__; });
    LAZULI_BENCH_SOLVERS(LAZULI_LOOP)
    if constexpr (!detail::isComplex<T>) {
      LAZULI_BENCH_EXPRESSIONS(LAZULI_LOOP)
    }
#undef LAZULI_LOOP
    return nullptr;
  }

  /// The size of whichever result was written.
  double digest() const {
    const auto size = [](const auto& result) { return static_cast<double>(result.template cast<Wide>().norm()); };
    if (lu.rows() > 0) return logAbsOfDiagonal(lu.matrixLU());
    return size(out) + size(x) + size(y) + static_cast<double>(std::real(s));
  }

  template <class Statement>
  std::function<void(Index)> loop(Statement statement) {
    return [this, statement](Index times) {
      for (Index k = 0; k < times; ++k) {
        statement();
        benchmark::DoNotOptimize(this);
        benchmark::ClobberMemory();
      }
    };
  }

  static void fillByElements(Matrix<T>& matrix) {
    for (Index col = 0; col < matrix.cols(); ++col) {
      for (Index row = 0; row < matrix.rows(); ++row) matrix(row, col) = static_cast<detail::RealOf<T>>(row - col);
    }
  }

 private:
  using Wide = std::conditional_t<detail::isComplex<T>, std::complex<double>, double>;

  static double logAbsOfDiagonal(const Matrix<T>& factors) {
    return factors.diagonal().template cast<Wide>().array().abs().log().sum();
  }

  static T logAbsDeterminant(const Matrix<T>& matrix) {
    if constexpr (detail::Expression<Matrix<T>>) {
      return matrix.logDeterminant().logAbs;
    } else {
      return static_cast<detail::RealOf<T>>(logAbsOfDiagonal(matrix.lu().matrixLU()));
    }
  }
};

template <class M>
using EigenLu = Eigen::PartialPivLU<M>;

template <class T>
using OurWorkspace = Workspace<MatrixX, VectorX, RowVectorX, PartialPivLU, T>;
template <class T>
using EigenWorkspace = Workspace<Eigen::MatrixX, Eigen::VectorX, Eigen::RowVectorX, EigenLu, T>;

/// Eigen on copies of our operands.
template <class T>
Trial eigenTrial(const Operation& operation, const OurWorkspace<T>& ours);

}  // namespace lazuli::bench
