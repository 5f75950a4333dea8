#pragma once

#include "backend/backend.hpp"

// The host routines that move or make elements without arithmetic.

namespace lazuli::detail::host {

/// On the calling thread, and with no conjugation. For blocks that fit in the cache.
void copyBlock(const View& to, const View& from);

void copy(View to, View from);
void fill(const View& to, const Pattern& pattern);
void gather(const View& to, const View& from, const Picks& picks);
void scatter(const View& to, const View& from, const Picks& picks);
void mirrorLower(const View& matrix);

}  // namespace lazuli::detail::host
