#pragma once

#include <limits>

#include "lazuli/core/config.hpp"
#include "lazuli/core/function_ref.hpp"
#include "lazuli/core/scalar.hpp"

namespace lazuli::detail {

/// The cores that this process may run on, or LAZULI_NUM_THREADS.
int hostThreads();

/// Calls `task(index, worker)` for each index below `count`, and rethrows the first exception. Workers are numbered
/// from 0, which is the caller. It does all the work itself while the pool serves someone else, so calls may nest.
LAZULI_API void parallelFor(Index count, FunctionRef<void(Index, int)> task,
                            int mostWorkers = std::numeric_limits<int>::max());

}  // namespace lazuli::detail
