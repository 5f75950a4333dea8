#pragma once

#include "backend/blas_form.hpp"

namespace lazuli::detail::host {

inline bool suitsDirectProduct(ScalarType /*type*/, Index rows, Index cols, Index depth) {
  return (rows | cols | depth) < 64 && rows * cols * depth <= 128 && rows * cols * depth > 0;
}

/// A product by plain loops, for sizes at which a BLAS call would take longer than the work, and for integers.
/// The views may have any strides.
void multiplyDirectly(const Gemm& product);

}  // namespace lazuli::detail::host
