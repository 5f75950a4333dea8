#pragma once

#include <array>
#include <cstddef>

#include "backend/cuda/runtime/handles.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail::cuda {

/// Moves ordinary host memory at nearly the speed of pinned memory: several threads copy pieces through small pinned
/// buffers, while the stream carries the pieces before. For one thread at a time.
class Transfers {
 public:
  Transfers(int device, cudaStream_t stream) : device_(device), stream_(stream) {}

  /// Returns once `from` may be changed.
  void upload(std::byte* to, const std::byte* from, Index bytes);
  void download(std::byte* to, const std::byte* from, Index bytes);

 private:
  static constexpr int workers = 8;

  struct Slot {
    PinnedMemory memory;
    Event idle;
  };
  struct Worker {
    std::array<Slot, 2> slots;
    bool second = false;
  };

  /// Calls `move(slot, offset, count)` for each piece, with a slot that the stream has finished with.
  template <class Move>
  void forEachPiece(Index bytes, const Move& move);

  int device_;
  cudaStream_t stream_;
  std::array<Worker, workers> workers_;
};

}  // namespace lazuli::detail::cuda
