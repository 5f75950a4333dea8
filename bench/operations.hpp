#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "trial.hpp"

namespace lazuli::bench {

/// What the vendor's library is timed on, beside an operation.
enum class Baseline : std::uint8_t {
  Potrf,  ///< This and the next four: the decomposition alone, in place, with any vectors.
  Geqrf,
  Syevd,
  Svd,  ///< gesdd on the host, and gesvdp on the GPU.
  Geev,
  Getrf,     ///< The factorisation alone, in place.
  SolveOne,  ///< A copy, getrf and getrs.
  SolveAll,  ///< The same, for the identity.
  Gemm,      ///< One n x n x n product.
  Gemv,
  Copy,    ///< A copy that moves as many bytes.
  Upload,  ///< cudaMemcpy from pageable memory.
  Launch,  ///< An empty kernel, queued.
};

// The statements are compiled for both libraries. They read the rows x cols matrices a, b and c, the cols x rows
// matrix t, the column v and the row r, and write one of out, x, y and s.
// clang-format off
#define LAZULI_BENCH_SOLVERS(X)                                                                \
  /* name        baseline  reads  passes  statement */                                         \
  X("logdet",    Getrf,    "a",   0,      s = logAbsDeterminant(a))                            \
  X("lu",        Getrf,    "a",   0,      lu.compute(a))                                       \
  X("solve",     SolveOne, "av",  0,      x = a.lu().solve(v))                                 \
  X("inverse",   SolveAll, "a",   0,      out = a.inverse())                                   \
  X("product",   Gemm,     "ab",  0,      out.noalias() = a * b)                               \
  X("gram",      Gemm,     "a",   0,      out.noalias() = a.adjoint() * a)                     \
  X("chain",     Gemm,     "abv", 0,      x.noalias() = a * b * v)                             \
  X("trace",     Gemm,     "ab",  0,      s = (a * b).trace())                                 \
  X("gemv",      Gemv,     "av",  1,      x.noalias() = a * v)

/// For llt, ldlt and eigh, a is positive definite.
#define LAZULI_BENCH_DECOMPOSITIONS(X)                                                         \
  X("llt",       Potrf,    "a",   0,      llt.compute(a).info())                               \
  X("ldlt",      Potrf,    "a",   0,      ldlt.compute(a))                                     \
  X("qr",        Geqrf,    "a",   0,      qr.compute(a))                                       \
  X("pivqr",     Geqrf,    "a",   0,      pivotedQr.compute(a))                                \
  X("eigh",      Syevd,    "a",   0,      selfAdjoint.compute(a))

/// Eigen's forms of these take too long to compile.
#define LAZULI_BENCH_OUR_DECOMPOSITIONS(X)                                                     \
  X("svd",       Svd,      "a",   0,      svd.compute(a, ComputeThinU | ComputeThinV))         \
  X("eig",       Geev,     "a",   0,      general.compute(a))

/// For real scalars.
#define LAZULI_BENCH_EXPRESSIONS(X)                                                            \
  X("add",       Copy,     "ab",  3,      out = a + b)                                         \
  X("fused",     Copy,     "abc", 4,      out = 2 * a.array() + b.array() * c.array() - (-a.array().square()).exp()) \
  X("blocks",    Copy,     "abo", 3,      out.bottomRightCorner(m, n) = a.topRightCorner(m, n) + 2 * b.bottomLeftCorner(m, n)) \
  X("transpose", Copy,     "at",  3,      out = a + t.transpose())                             \
  X("broadcast", Copy,     "avr", 2,      out = (a.colwise() + v).rowwise() - r)               \
  X("replicate", Copy,     "av",  2,      out = a + v.replicate(1, a.cols()))                  \
  X("select",    Copy,     "ab",  3,      out = (a.array() > b.array()).select(a, 2 * b))      \
  X("sum",       Copy,     "a",   1,      s = a.sum())                                         \
  X("norm",      Copy,     "ab",  2,      s = (a - b).norm())                                  \
  X("max",       Copy,     "a",   1,      s = a.cwiseAbs().maxCoeff())                         \
  X("argmax",    Copy,     "a",   1,      s = a.maxCoeff(&i, &j))                              \
  X("colsum",    Copy,     "a",   1,      y = a.colwise().sum())                               \
  X("rowsum",    Copy,     "a",   1,      x = a.rowwise().sum())                               \
  X("colnorm",   Copy,     "a",   1,      y = a.colwise().norm())                              \
  X("rowmax",    Copy,     "a",   1,      x = a.rowwise().maxCoeff())                          \
  X("elements",  Copy,     "ao",  1,      fillByElements(out))

/// For the GPU alone.
#define LAZULI_BENCH_COSTS(X)                                                                  \
  X("upload",    Upload,   "a",   1,      a.deviceView<Access::Read>())                        \
  X("queue",     Launch,   "ab",  0,      out = a + b)
// clang-format on

struct Operation {
  std::string_view name;
  Baseline baseline;
  std::string_view reads;
  int passes;  ///< Matrices read or written, where that is the measure of its work.
  std::string_view statement;

  bool isSolver() const { return baseline < Baseline::Copy; }
  bool isDecomposition() const { return baseline < Baseline::Getrf; }
  bool needsSquare() const { return isSolver() && baseline != Baseline::Geqrf && baseline != Baseline::Svd; }
  bool isExpression() const { return baseline == Baseline::Copy; }
  bool isDeviceCost() const { return baseline > Baseline::Copy; }

  /// Of the baseline, at order n.
  double flops(ScalarType type, Index n) const {
    constexpr std::array cubes{1.0 / 3, 4.0 / 3, 0.0, 0.0, 0.0, 2.0 / 3, 2.0 / 3, 8.0 / 3, 2.0};
    const auto order = static_cast<double>(n);
    return baseline > Baseline::Gemm
               ? 0
               : cubes.at(static_cast<std::size_t>(baseline)) * order * order * order * (isComplexType(type) ? 4 : 1);
  }
};

#define LAZULI_DESCRIBE(name, baseline, reads, passes, ...) \
  Operation{name, Baseline::baseline, reads, passes, #__VA_ARGS__},
inline constexpr std::array operations{LAZULI_BENCH_SOLVERS(LAZULI_DESCRIBE) LAZULI_BENCH_DECOMPOSITIONS(
    LAZULI_DESCRIBE) LAZULI_BENCH_OUR_DECOMPOSITIONS(LAZULI_DESCRIBE) LAZULI_BENCH_EXPRESSIONS(LAZULI_DESCRIBE)
                                           LAZULI_BENCH_COSTS(LAZULI_DESCRIBE)};
#undef LAZULI_DESCRIBE

}  // namespace lazuli::bench
