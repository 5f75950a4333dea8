#include "backend/registry.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

namespace lazuli {
namespace detail {
namespace {

constinit std::atomic<Device*> running{nullptr};
constinit std::atomic<bool> unusable{false};
constinit std::atomic<bool> forked{false};
constinit std::atomic<const DeviceModule*> replacement{nullptr};

/// Resolved as the library loads, since the program may change its working directory later.
const std::filesystem::path& libraryFolder = *[] {
  Dl_info library{};
  dladdr(&running, &library);
  std::error_code unknown;
  return new std::filesystem::path(std::filesystem::canonical(library.dli_fname, unknown).parent_path());
}();

const DeviceModule& loadCudaModule() {
  // The driver first: without one, the module's libraries would cost 90 ms and 290 MiB for nothing.
  if (dlopen("libcuda.so.1", RTLD_LAZY) == nullptr) throw DeviceError(std::string("no NVIDIA driver: ") + dlerror());
  const std::filesystem::path path = libraryFolder / LAZULI_CUDA_MODULE;
  void* handle = dlopen(path.c_str(), RTLD_NOW);
  void* entry = handle != nullptr ? dlsym(handle, "lazuliDeviceModule1") : nullptr;
  if (entry == nullptr)
    throw DeviceError(std::string("Lazuli's CUDA module is not built or cannot load: ") + dlerror());
  const DeviceModule& module = *reinterpret_cast<const DeviceModule* (*)()>(entry)();
  if (std::string_view(module.version) != LAZULI_VERSION) {
    throw DeviceError(path.string() + " is version " + module.version + ", but the library is " LAZULI_VERSION);
  }
  return module;
}

const DeviceModule& deviceModule() {
  if (forked) throw DeviceError("the GPU cannot be used after fork, since the parent process had used it");
  static const DeviceModule& module = []() -> const DeviceModule& {
    const DeviceModule& found = replacement != nullptr ? *replacement.load() : loadCudaModule();
    pthread_atfork(nullptr, nullptr, [] {
      forked = unusable = true;
      running = nullptr;
    });
    return found;
  }();
  return module;
}

}  // namespace

Device& device() {
  if (Device* known = running) return *known;
  try {
    const DeviceModule& module = deviceModule();
    static Device* const started = module.start().release();  // outlives global matrices
    running = started;
    unusable = false;
    return *started;
  } catch (const Error& error) {
    unusable = true;
    throw DeviceError(std::string("no usable GPU: ") + error.what());
  }
}

Device* runningDevice() { return running; }

bool deviceMayExist() { return !unusable; }

bool tryStartDevice() {
  try {
    device();
    return true;
  } catch (const DeviceError&) {
    return false;
  }
}

void useDeviceModule(const DeviceModule& module) { replacement = &module; }

}  // namespace detail

std::vector<DeviceInfo> devices() {
  try {
    return detail::deviceModule().list();
  } catch (const DeviceError&) {
    return {};
  }
}

void synchronize() {
  if (detail::Device* device = detail::runningDevice()) device->synchronize();
}

}  // namespace lazuli
