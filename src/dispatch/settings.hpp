#pragma once

#include <optional>

#include "lazuli/runtime/placement.hpp"

// What the environment and this thread's scopes ask for.

namespace lazuli::detail {

/// Throws Error if LAZULI_DEVICE has no meaning.
std::optional<Side> forcedSide();

bool loggingIsOn();

/// Must follow any change in what is forced or rehearsed on this thread.
void forgetInlineLimit();

}  // namespace lazuli::detail
