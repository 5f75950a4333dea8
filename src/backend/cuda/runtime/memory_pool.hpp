#pragma once

#include <cstddef>
#include <memory>

#include "backend/cuda/runtime/handles.hpp"

namespace lazuli::detail::cuda {

/// Device memory, allocated and freed in the order of one stream, and kept for reuse. Safe on any thread.
class MemoryPool {
 public:
  struct Return {
    MemoryPool* pool = nullptr;
    void operator()(void* memory) const { pool->free(memory); }
  };
  using Buffer = std::unique_ptr<void, Return>;

  MemoryPool(int device, cudaStream_t stream);

  /// Aligned to 256 bytes. Throws MemoryError only after giving unused memory back and trying again.
  void* allocate(std::size_t bytes);
  void free(void* memory) noexcept;
  Buffer buffer(std::size_t bytes) { return Buffer(allocate(bytes), Return{this}); }

 private:
  cudaStream_t stream_;
  Owned<cudaMemPool_t, cudaMemPoolDestroy> pool_;
};

}  // namespace lazuli::detail::cuda
