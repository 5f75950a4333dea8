#include "backend/cuda/runtime/status.hpp"

#include <string>

#include "lazuli/core/errors.hpp"

namespace lazuli::detail::cuda {
namespace {

[[noreturn]] void fail(const char* operation, const std::string& cause, bool outOfMemory) {
  cudaGetLastError();  // or the next launch check would report this failure again
  const std::string message = std::string(operation) + ": " + cause;
  if (outOfMemory) throw MemoryError(message);
  throw DeviceError(message);
}

}  // namespace

void check(cudaError_t status, const char* operation) {
  if (status != cudaSuccess) fail(operation, cudaGetErrorString(status), status == cudaErrorMemoryAllocation);
}

void check(cublasStatus_t status, const char* operation) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    fail(operation, cublasGetStatusString(status), status == CUBLAS_STATUS_ALLOC_FAILED);
  }
}

void check(cusolverStatus_t status, const char* operation) {
  if (status != CUSOLVER_STATUS_SUCCESS) {
    fail(operation, "cuSOLVER status " + std::to_string(status), status == CUSOLVER_STATUS_ALLOC_FAILED);
  }
}

}  // namespace lazuli::detail::cuda
