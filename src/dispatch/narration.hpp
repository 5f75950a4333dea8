#pragma once

#include "dispatch/step.hpp"

// Describing steps: for LAZULI_LOG as they run, and for explain() in place of running them.

namespace lazuli::detail {

bool isRehearsing();
bool isNarrated();

/// Describes a step. Returns whether it is to run.
bool narrate(Side side, const Step& step);

/// A storage's state, as the steps rehearsed so far would have left it.
ResidencyState stateOf(Storage& storage);

/// Says that a storage has become a pattern, to be written when a side needs it.
void narrateDeferral(const Operand& whole);

}  // namespace lazuli::detail
