#pragma once

#include <benchmark/benchmark.h>

#include <Eigen/Core>
#include <type_traits>

#include "row.hpp"

namespace lazuli::bench {

/// The operand and solvers of LAZULI_BENCH_DECOMPOSITIONS, for either library.
template <class M, class SelfAdjointSolver>
struct Decompositions {
  M a;
  std::remove_const_t<decltype(a.llt())> llt;
  std::remove_const_t<decltype(a.ldlt())> ldlt;
  std::remove_const_t<decltype(a.householderQr())> qr;
  std::remove_const_t<decltype(a.colPivHouseholderQr())> pivotedQr;
  SelfAdjointSolver selfAdjoint;

  /// Does an operation a number of times. Empty if it is not one of these.
  std::function<void(Index)> loopOf(const Operation& operation) {
#define LAZULI_DECOMPOSITION_LOOP(label, baseline, reads, passes, ...)         \
  if (operation.name == (label))                                               \
    return [this](Index times) {                                               \
      for (Index k = 0; k < times; ++k) benchmark::DoNotOptimize(__VA_ARGS__); \
    };
    LAZULI_BENCH_DECOMPOSITIONS(LAZULI_DECOMPOSITION_LOOP)
    return nullptr;
  }
};

/// Eigen on a copy of `a`. It has no `run` if the operation is not compiled for Eigen.
Trial eigenDecompositionTrial(const Operation& operation, const Eigen::MatrixXd& a);

/// Eigen is timed for f64 alone, and the host's LAPACK for real scalars.
Timings measureDecomposition(const Row& row);

}  // namespace lazuli::bench
