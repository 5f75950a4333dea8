#pragma once

#include <span>

#include "lazuli/expr/statements.hpp"

namespace lazuli::detail {

/// Does what multiplyChain does, if the factors are general, on the host, and so small that choosing how to multiply
/// them would take a good part of the time. Otherwise it does nothing, and returns false.
bool trySmallChain(const Operand& to, Number alpha, std::span<const Factor> factors, Number beta);

}  // namespace lazuli::detail
