#pragma once

#include <cstdint>

#include "backend/backend.hpp"

// A device for machines with no GPU: the host's routines on separate, poisoned memory. It checks that every view it
// is given lies in that memory, and compiles each kernel that the real device would. It is never a GPU run.

namespace lazuli::test {

const detail::DeviceModule& standInModule();

struct StandInControls {
  /// Allocations beyond this many live bytes throw MemoryError.
  std::int64_t capacityBytes = INT64_MAX;
  /// Runs element-wise kernels from their generated text, compiled for the host.
  bool runGeneratedText = false;
};

StandInControls& standInControls();

std::int64_t standInLiveBytes();

}  // namespace lazuli::test
