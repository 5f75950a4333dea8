#include "backend/cuda/runtime/memory_pool.hpp"

#include <cstdint>
#include <limits>
#include <string>

#include "lazuli/core/errors.hpp"

namespace lazuli::detail::cuda {

MemoryPool::MemoryPool(int device, cudaStream_t stream) : stream_(stream) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "creating the memory pool");
  pool_.reset(pool);
  // By default every wait hands freed memory back to the driver, and the next allocation pays for it.
  std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep), "creating the memory pool");
}

void* MemoryPool::allocate(std::size_t bytes) {
  void* memory = nullptr;
  cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream_);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    check(cudaStreamSynchronize(stream_), "waiting for device memory");
    check(cudaMemPoolTrimTo(pool_.get(), 0), "trimming the memory pool");
    status = cudaMallocFromPoolAsync(&memory, bytes, pool_.get(), stream_);
  }
  if (status != cudaSuccess) check(status, ("allocating " + std::to_string(bytes) + " bytes on the GPU").c_str());
  return memory;
}

void MemoryPool::free(void* memory) noexcept {
  if (cudaFreeAsync(memory, stream_) != cudaSuccess) cudaGetLastError();
}

}  // namespace lazuli::detail::cuda
