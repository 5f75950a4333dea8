#include <cuda_runtime_api.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "backend/cuda/cuda_device.hpp"
#include "backend/cuda/runtime/status.hpp"

// The CUDA module's one entry point.

namespace lazuli::detail::cuda {
namespace {

cudaDeviceProp propertiesOf(int number) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, number), "reading the GPU's properties");
  const char* clusters = std::getenv("LAZULI_CLUSTERS");
  if (clusters != nullptr && std::string_view(clusters) == "0") properties.clusterLaunch = 0;
  return properties;
}

std::vector<DeviceInfo> list() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "counting GPUs");
  std::vector<DeviceInfo> found;
  for (int number = 0; number < count; ++number) {
    const cudaDeviceProp p = propertiesOf(number);
    found.push_back({p.name, p.totalGlobalMem, p.multiProcessorCount, p.major, p.minor, p.maxThreadsPerBlock,
                     p.maxThreadsPerMultiProcessor, p.sharedMemPerBlockOptin, static_cast<std::size_t>(p.l2CacheSize),
                     p.clusterLaunch != 0});
  }
  return found;
}

std::unique_ptr<Device> start() {
  const cudaDeviceProp properties = propertiesOf(0);
  auto device = makeDevice(0, properties);
  // A card that this build has no code for must fail here, where the host can still take over.
  const Scratch probe(*device, sizeof(int));
  device->fill(View::columnMajor(probe.get(), ScalarType::Int32, 1, 1), {Pattern::Kind::Constant, {}, {}});
  return device;
}

}  // namespace

extern "C" LAZULI_API const DeviceModule* lazuliDeviceModule1() {
  static constexpr DeviceModule module{LAZULI_VERSION, list, start};
  return &module;
}

}  // namespace lazuli::detail::cuda
