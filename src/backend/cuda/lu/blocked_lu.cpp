#include "backend/cuda/lu/blocked_lu.hpp"

#include <algorithm>
#include <utility>

#include "backend/cuda/lu/lu_tuning.hpp"

namespace lazuli::detail::cuda {
namespace {

Range rowsBelow(const LuMatrix& matrix, Range factored) { return {factored.end, matrix.factors.rows}; }

/// The rows of the pivots of `columns`, among which padding has none.
Range pivotRows(const LuMatrix& matrix, Range columns) {
  return {columns.begin, std::min(columns.end, matrix.factors.rows)};
}

/// The steps of the factorisation, queued on one stream.
struct Steps {
  const LuMatrix& matrix;
  cudaStream_t stream;
  Blas& blas;

  /// Splits between leaves. The second half is empty for a single leaf.
  std::pair<Range, Range> halves(Range range) const {
    const Index width = leafWidth(sizeOf(matrix.factors.type));
    const Index leaves = (range.size() + width - 1) / width;
    const Index middle = std::min(range.begin + (leaves + 1) / 2 * width, range.end);
    return {{range.begin, middle}, {middle, range.end}};
  }

  /// A(rows, columns) -= L(rows, factored) * U(factored, columns).
  void subtractProduct(Range rows, Range factored, Range columns) const {
    const auto part = [&](Range down, Range across) {
      return matrix.factors.block(down.begin, across.begin, down.size(), across.size());
    };
    blas.multiply({-1.0, part(rows, factored), part(factored, columns), 1.0, part(rows, columns)});
  }

  /// Makes the moves of `moved` in `columns`, and turns the rows `factored` there into rows of U.
  void solve(Range moved, Range factored, Range columns) const {  // NOLINT(misc-no-recursion): a few levels
    const auto [upper, lower] = halves(factored);
    if (lower.size() == 0) {
      solveWithLeaf(matrix, moved, factored.begin, columns, stream);
      return;
    }
    solve(moved, upper, columns);
    subtractProduct(lower, upper, columns);
    solve({}, lower, columns);
  }

  /// Swaps rows in `columns`, left of `factored`, as that was swapped.
  void swap(Range factored, Range columns) const {
    if (columns.size() > 0) moveRows(matrix, pivotRows(matrix, factored), columns, stream);
  }

  /// Factors `columns` from the diagonal down, and touches no others.
  void factor(Range columns) const {  // NOLINT(misc-no-recursion): a few levels
    const auto [left, right] = halves(columns);
    if (right.size() == 0) {
      factorLeaf(matrix, columns.begin, clusterShapeFor(matrix.factors.rows - columns.begin), stream);
      return;
    }
    factor(left);
    solve(left, left, right);
    subtractProduct(rowsBelow(matrix, left), left, right);
    factor(right);
    swap(right, left);
  }
};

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
    return Range{first, std::min(first + blockWidthFor(matrix.factors.type, n, first), end)};
  };
  const auto leftOf = [&](Range block) { return Range{0, determinantOnly ? 0 : block.begin}; };
  const Steps ahead{matrix, stream_, blas_};

  Range block = blockAt(0);
  ahead.factor(block);
  while (block.end < end) {
    const Range next = blockAt(block.end);
    const Range rest{next.end, end};
    join();
    ahead.solve(block, block, {block.end, end});
    ahead.subtractProduct(rowsBelow(matrix, block), block, next);
    if (rest.size() > 0) {
      // Forking no earlier lets the next cluster start on an idle device, instead of waiting for room.
      Background& background = fork();
      const Steps behind{matrix, background.stream.get(), background.blas};
      behind.subtractProduct(rowsBelow(matrix, block), block, rest);
      behind.swap(block, leftOf(block));
    } else {
      ahead.swap(block, leftOf(block));
    }
    ahead.factor(next);
    block = next;
  }
  ahead.swap(block, leftOf(block));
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
