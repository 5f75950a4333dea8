#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolver_common.h>

namespace lazuli::detail::cuda {

/// Throws MemoryError or DeviceError, naming `operation`, unless the vendor call succeeded.
void check(cudaError_t status, const char* operation);
void check(cublasStatus_t status, const char* operation);
void check(cusolverStatus_t status, const char* operation);

}  // namespace lazuli::detail::cuda
