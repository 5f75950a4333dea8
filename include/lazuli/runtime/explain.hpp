#pragma once

#include <string>

#include "lazuli/core/matrix.hpp"

namespace lazuli {

/// The steps that evaluating an expression now would take, one a line: what runs, where, and what is copied first.
/// Nothing is computed or moved.
template <detail::Expression E>
std::string explain(const E& expression) {
  return detail::rehearse([&] { E::PlainObject::of(detail::nodeOf(expression)); });
}

}  // namespace lazuli
