#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "backend/cuda/runtime/handles.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail::cuda {

/// Pinned host memory for kernels to write small results to, which spares their readers an allocation and a copy on
/// the stream: half the time of a small reduction. Safe on any thread.
class Mailboxes {
 public:
  /// Null if the result is too large, or all are in use.
  void* take(Index bytes) {
    for (std::uint64_t used = used_; bytes <= boxBytes && ~used != 0;) {
      const int box = std::countr_one(used);
      if (used_.compare_exchange_weak(used, used | std::uint64_t{1} << box)) return first() + box * boxBytes;
    }
    return nullptr;
  }

  bool holds(const void* memory) const { return offsetOf(memory) < count * boxBytes; }
  void giveBack(const void* memory) { used_ &= ~(std::uint64_t{1} << offsetOf(memory) / boxBytes); }

 private:
  static constexpr Index boxBytes = 32;
  static constexpr Index count = 64;

  std::byte* first() const { return static_cast<std::byte*>(memory_.get()); }
  std::uintptr_t offsetOf(const void* memory) const {
    return reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(first());
  }

  PinnedMemory memory_ = makePinnedMemory(count * boxBytes);
  std::atomic<std::uint64_t> used_{0};
};

}  // namespace lazuli::detail::cuda
