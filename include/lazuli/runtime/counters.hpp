#pragma once

#include <cstdint>

#include "lazuli/core/config.hpp"

namespace lazuli {

/// What the process has asked of the GPU. Subtract two readings to get the cost of the code between them.
struct Counters {
  std::int64_t uploads = 0;
  std::int64_t downloads = 0;
  std::int64_t bytesUploaded = 0;
  std::int64_t bytesDownloaded = 0;
  std::int64_t kernels = 0;       ///< A fused kernel, a vendor call or a whole factorisation counts as one.
  std::int64_t compilations = 0;  ///< Kernels that were in neither cache.

  bool operator==(const Counters&) const = default;

  Counters operator-(const Counters& earlier) const {
    return {uploads - earlier.uploads,
            downloads - earlier.downloads,
            bytesUploaded - earlier.bytesUploaded,
            bytesDownloaded - earlier.bytesDownloaded,
            kernels - earlier.kernels,
            compilations - earlier.compilations};
  }
};

/// The totals so far, over all threads.
LAZULI_API Counters counters();

}  // namespace lazuli
