#include "backend/cuda/lu/blocked_lu.hpp"

#include <algorithm>
#include <utility>

#include "backend/cuda/lu/lu_tuning.hpp"

namespace lazuli::detail::cuda {
namespace {

/// Where to halve `range` between leaves; its end if it is a single leaf.
Index middleOf(const LuMatrix& matrix, Range range) {
  const Index width = leafWidth(sizeOf(matrix.factors.type));
  const Index leaves = (range.size() + width - 1) / width;
  return std::min(range.begin + (leaves + 1) / 2 * width, range.end);
}

/// A(rows, columns) -= L(rows, factored) * U(factored, columns).
void subtractProduct(Blas& blas, const LuMatrix& matrix, Range rows, Range factored, Range columns) {
  const auto part = [&](Range down, Range across) {
    return matrix.factors.block(down.begin, across.begin, down.size(), across.size());
  };
  blas.multiply({-1.0, part(rows, factored), part(factored, columns), 1.0, part(rows, columns)});
}

Range rowsBelow(const LuMatrix& matrix, Range factored) { return {factored.end, matrix.factors.rows}; }

/// The rows of the pivots of `columns`, among which padding has none.
Range pivotRows(const LuMatrix& matrix, Range columns) {
  return {columns.begin, std::min(columns.end, matrix.factors.rows)};
}

void order(cudaStream_t earlier, cudaStream_t later, const Event& event) {
  check(cudaEventRecord(event.get(), earlier), "ordering the streams of an LU");
  check(cudaStreamWaitEvent(later, event.get()), "ordering the streams of an LU");
}

}  // namespace

void BlockedLu::factor(const LuMatrix& matrix, bool determinantOnly) {
  try {
    factorBlocks(matrix, determinantOnly);
  } catch (...) {
    join();  // the caller is about to free memory that the background stream may be using
    throw;
  }
  join();
}

// Column ranges include the padding, which keeps every product aligned.
void BlockedLu::factorBlocks(const LuMatrix& matrix, bool determinantOnly) {
  const Index n = matrix.factors.rows;
  const Index end = paddedWidth(n);
  const auto blockAt = [&](Index first) {
    return Range{first, std::min(first + blockWidthFor(matrix.factors.type, n - first), end)};
  };
  const auto swapLeftOf = [&](Range block, cudaStream_t stream) {
    if (!determinantOnly && block.begin > 0) moveRows(matrix, pivotRows(matrix, block), {0, block.begin}, stream);
  };

  Range block = blockAt(0);
  factorColumns(matrix, block);
  while (block.end < end) {
    const Range next = blockAt(block.end);
    const Range rest{next.end, end};
    join();
    solve(matrix, block, block, {block.end, end});
    subtractProduct(blas_, matrix, rowsBelow(matrix, block), block, next);
    // Forking no earlier lets the next cluster start on an idle device, instead of waiting for room.
    if (rest.size() > 0) {
      Background& background = fork();
      subtractProduct(background.blas, matrix, rowsBelow(matrix, block), block, rest);
      swapLeftOf(block, background.stream.get());
    } else {
      swapLeftOf(block, stream_);
    }
    factorColumns(matrix, next);
    block = next;
  }
  swapLeftOf(block, stream_);
}

// NOLINTNEXTLINE(misc-no-recursion): a few levels, as a block column has few leaves
void BlockedLu::factorColumns(const LuMatrix& matrix, Range columns) {
  const Range left{columns.begin, middleOf(matrix, columns)};
  const Range right{left.end, columns.end};
  if (right.size() == 0) {
    factorLeaf(matrix, columns.begin, clusterShapeFor(matrix.factors.rows - columns.begin), stream_);
    return;
  }
  factorColumns(matrix, left);
  solve(matrix, left, left, right);
  subtractProduct(blas_, matrix, rowsBelow(matrix, left), left, right);
  factorColumns(matrix, right);
  moveRows(matrix, pivotRows(matrix, right), left, stream_);
}

/// Makes the moves of `moved` in `columns`, and turns the rows `factored` there into rows of U.
// NOLINTNEXTLINE(misc-no-recursion): as above
void BlockedLu::solve(const LuMatrix& matrix, Range moved, Range factored, Range columns) {
  const Range upper{factored.begin, middleOf(matrix, factored)};
  const Range lower{upper.end, factored.end};
  if (lower.size() == 0) {
    solveWithLeaf(matrix, moved, factored.begin, columns, stream_);
    return;
  }
  solve(matrix, moved, upper, columns);
  subtractProduct(blas_, matrix, lower, upper, columns);
  solve(matrix, {}, lower, columns);
}

BlockedLu::Background& BlockedLu::fork() {
  if (!background_) background_.emplace(Background{});
  order(stream_, background_->stream.get(), background_->handOver);
  forked_ = true;
  return *background_;
}

void BlockedLu::join() {
  if (std::exchange(forked_, false) && background_) order(background_->stream.get(), stream_, background_->handOver);
}

}  // namespace lazuli::detail::cuda
