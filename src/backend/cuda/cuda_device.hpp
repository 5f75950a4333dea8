#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "backend/backend.hpp"

namespace lazuli::detail::cuda {

/// Starts a GPU as a Device. `properties` may claim less than the card has.
std::unique_ptr<Device> makeDevice(int number, const cudaDeviceProp& properties);

}  // namespace lazuli::detail::cuda
