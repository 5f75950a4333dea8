#pragma once

#include "backend/blas_form.hpp"

namespace lazuli::detail::host {

/// Whether multiplyDirectly is quicker than BLAS, which packs its operands and wakes its threads.
inline bool suitsDirectProduct(ScalarType type, Index rows, Index cols, Index depth) {
  constexpr Index longest = 1 << 16;
  const Index most = rows == 1 || cols == 1 ? 256 * 256 : 64 * 64 * 64;
  return (rows | cols | depth) < longest && rows * cols * depth <= (isComplexType(type) ? 64 : most);
}

/// A small product on the calling thread. The views may have any strides.
void multiplyDirectly(const Gemm& product);

/// A product of any size as small ones, on all the cores: for integers, which BLAS lacks.
void multiplyInBlocks(const Gemm& product);

}  // namespace lazuli::detail::host
