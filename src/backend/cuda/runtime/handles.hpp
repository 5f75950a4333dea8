#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

#include "backend/cuda/runtime/status.hpp"

namespace lazuli::detail::cuda {

/// Ignores the status: a destructor cannot report it, and calls made while the process exits always fail.
template <auto destroy>
struct Destroy {
  template <class Handle>
  void operator()(Handle handle) const {
    destroy(handle);
  }
};

/// The one owner of a vendor handle.
template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
using Event = Owned<cudaEvent_t, cudaEventDestroy>;
using PinnedMemory = Owned<void*, cudaFreeHost>;

enum class Priority : bool { Low, High };

inline Stream makeStream(Priority priority) {
  int low = 0;
  int high = 0;
  check(cudaDeviceGetStreamPriorityRange(&low, &high), "reading stream priorities");
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority == Priority::High ? high : low),
        "creating a stream");
  return Stream(stream);
}

inline Event makeEvent() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "creating an event");
  return Event(event);
}

/// Page-locked host memory, which kernels can address too.
inline PinnedMemory makePinnedMemory(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, bytes), "pinning host memory");
  return PinnedMemory(memory);
}

}  // namespace lazuli::detail::cuda
