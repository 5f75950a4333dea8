#pragma once

#include "backend/backend.hpp"

// Runs a statement's own thunks over tiles, on all the cores.

namespace lazuli::detail::host {

void assign(View to, Formula& formula, StoreTile store);
void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction);

}  // namespace lazuli::detail::host
