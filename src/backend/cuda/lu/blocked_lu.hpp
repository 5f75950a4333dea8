#pragma once

#include <optional>

#include "backend/cuda/kernels/lu_kernels.hpp"
#include "backend/cuda/vendor/blas.hpp"

namespace lazuli::detail::cuda {

/// Right-looking blocked LU with look-ahead: while the main stream factors one block column, a background stream
/// finishes the update that the one before it caused.
class BlockedLu {
 public:
  /// `blas` works on `stream`.
  BlockedLu(cudaStream_t stream, Blas& blas) : stream_(stream), blas_(blas) {}

  /// Queues the factorisation, in place, and orders all of it on the main stream, even when it throws.
  /// With `determinantOnly`, rows of L outside their block column are left unswapped.
  void factor(const LuMatrix& matrix, bool determinantOnly);

 private:
  struct Background {
    Stream stream = makeStream(Priority::Low);
    Blas blas{stream.get()};
    Event handOver = makeEvent();
  };

  void factorBlocks(const LuMatrix& matrix, bool determinantOnly);
  Background& fork();
  void join();

  cudaStream_t stream_;
  Blas& blas_;
  std::optional<Background> background_;
  bool forked_ = false;
};

}  // namespace lazuli::detail::cuda
