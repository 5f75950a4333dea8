#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

#include "backend/lu.hpp"

// The launchers of the LU kernels. Each queues its work on `stream` and returns.

namespace lazuli::detail::cuda {

/// The rows or columns from `begin` up to, but without, `end`.
struct Range {
  Index begin = 0;
  Index end = 0;

  Index size() const { return end - begin; }
};

/// A leaf is the group of columns that one kernel factors. Leaves start at multiples of this width.
LAZULI_HOST_DEVICE constexpr int leafWidth(Index scalarBytes) { return scalarBytes > 8 ? 64 : 128; }

/// Row moves and solves work on whole strips of columns, so rows are padded to a multiple of this width.
inline constexpr int stripWidth = 32;

constexpr Index paddedWidth(Index n) { return (n + stripWidth - 1) / stripWidth * stripWidth; }

/// The net effect of a leaf's swaps on one of its top rows. Unlike the swaps, all moves of a leaf can be made at once.
struct alignas(8) RowMove {
  std::int32_t source;       ///< The row that takes this one's place.
  std::int32_t destination;  ///< Where this row goes, if that is below the leaf's top rows; otherwise -1.
};

/// A square matrix on its way to its factors: row-major and padded, with one swap and one move a row.
struct LuMatrix {
  View factors;
  std::int32_t* swaps;
  RowMove* moves;
};

/// How the rows of a leaf are spread over one thread-block cluster.
struct ClusterShape {
  static constexpr int maxBlocks = 16;
  static constexpr int maxRowThreads = 512;

  int blocks;
  int rowThreads;     ///< The threads of a block that hold rows: a multiple of 32.
  int rowsPerThread;  ///< A power of two.
};

/// The most rows that a thread can hold, which leaves it four columns of each.
constexpr int maxRowsPerThread(Index scalarBytes) { return leafWidth(scalarBytes) / 16; }

/// Readies factorLeaf and solveWithLeaf for `type` on the current device. False if it cannot run the largest cluster.
bool prepareLeafKernel(ScalarType type, int rowsPerThread);
void prepareSolveKernel(ScalarType type);

/// Factors the leaf that starts at (first, first), from there down, and records its swaps and moves.
/// Rows are swapped in the leaf's own columns only.
void factorLeaf(const LuMatrix& matrix, Index first, ClusterShape shape, cudaStream_t stream);

/// Makes the moves of the whole leaves in `moved`, in order, in whole strips of `columns`.
void moveRows(const LuMatrix& matrix, Range moved, Range columns, cudaStream_t stream);

/// As moveRows, and then solves with the unit lower triangle of the full-width leaf at `first` in the same columns.
void solveWithLeaf(const LuMatrix& matrix, Range moved, Index first, Range columns, cudaStream_t stream);

/// Copies the source into the factors, zeroes their padding, and sets the summary's nonFiniteSource.
void copySource(const LuProblem& problem, cudaStream_t stream);

/// Fills in the rest of the summary. With `vendorPivots`, which count from 1, it first turns those into valid swaps.
void summarize(const LuProblem& problem, const std::int64_t* vendorPivots, cudaStream_t stream);

}  // namespace lazuli::detail::cuda
