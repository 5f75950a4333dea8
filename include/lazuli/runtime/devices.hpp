#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lazuli/core/config.hpp"

namespace lazuli {

/// One GPU and its limits.
struct DeviceInfo {
  std::string name;
  std::size_t memoryBytes = 0;
  int multiprocessors = 0;
  int computeMajor = 0;
  int computeMinor = 0;
  int maxThreadsPerBlock = 0;
  int maxThreadsPerMultiprocessor = 0;
  std::size_t sharedMemoryPerBlock = 0;
  std::size_t l2CacheBytes = 0;
  bool clusters = false;  ///< It has thread-block clusters, which Lazuli's own LU needs.
};

/// The GPUs of this machine, of which Lazuli uses the first. Empty if there is none, or no driver.
LAZULI_API std::vector<DeviceInfo> devices();

/// Waits for all queued work. It does not start a GPU that has not been used.
LAZULI_API void synchronize();

}  // namespace lazuli
