#pragma once

#include <cstdint>

// Thread-block clusters, warp reductions and asynchronous copies. Call these only where __CUDA_ARCH__ >= 900.

namespace lazuli::detail::cuda {

__device__ inline unsigned sharedAddress(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

/// The address of the same shared variable in another block of the cluster.
__device__ inline unsigned sharedAddressIn(int block, const void* pointer) {
  unsigned address = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(address) : "r"(sharedAddress(pointer)), "r"(block));
  return address;
}

/// The same as a pointer.
template <class T>
__device__ const T* sharedPointerIn(int block, const T* pointer) {
  const T* mapped = nullptr;
  asm("mapa.u64 %0, %1, %2;" : "=l"(mapped) : "l"(pointer), "r"(block));
  return mapped;
}

/// The first half of a cluster barrier. It publishes no writes, and so does not wait for them.
__device__ inline void arriveInCluster() { asm volatile("barrier.cluster.arrive.relaxed.aligned;" ::: "memory"); }

__device__ inline void waitForCluster() { asm volatile("barrier.cluster.wait.aligned;" ::: "memory"); }

/// A barrier for all threads of the cluster, which orders their accesses to shared and global memory.
__device__ inline void syncCluster() {
  asm volatile("barrier.cluster.arrive.aligned;" ::: "memory");
  waitForCluster();
}

/// __syncthreads for warps that have different roles, and so reach it in different code.
__device__ inline void syncWarps() { asm volatile("barrier.sync 0;" ::: "memory"); }

/// For a whole warp. Unlike __reduce_max_sync, this is declared for every architecture.
__device__ inline unsigned warpMax(unsigned value) {
  asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(value));
  return value;
}

/// Lives in shared memory and counts the bytes that the cluster's blocks send to this one, round after round.
class Mailbox {
 public:
  /// By one thread, with a cluster barrier before the first send.
  __device__ void open() { asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(address()) : "memory"); }

  /// By one thread, once a round.
  __device__ void expect(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()), "r"(bytes) : "memory");
  }

  /// Writes 16 bytes to `block`'s copy of the shared variable `slot`, and counts it in that block's mailbox.
  template <class Value>
  __device__ void send(int block, Value* slot, const Value& message) {
    const auto value = __builtin_bit_cast(uint4, message);
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [%0], {%1, %2, %3, %4}, [%5];"
                 :
                 : "r"(sharedAddressIn(block, slot)), "r"(value.x), "r"(value.y), "r"(value.z), "r"(value.w),
                   "r"(sharedAddressIn(block, this))
                 : "memory");
  }

  /// Returns when all that was expected in `round`, counted from 0, has arrived.
  __device__ void wait(int round) {
    asm volatile(
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }"
        :
        : "r"(address()), "r"(round & 1)
        : "memory");
    __syncwarp();
  }

 private:
  __device__ unsigned address() const { return sharedAddress(&barrier_); }

  std::uint64_t barrier_;
};

/// Starts copying 16 aligned bytes from global to shared memory.
__device__ inline void startCopy(void* shared, const void* global) {
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(sharedAddress(shared)), "l"(global) : "memory");
}

/// Waits for the copies that any thread of the block has started.
__device__ inline void finishCopies() {
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
}

}  // namespace lazuli::detail::cuda
