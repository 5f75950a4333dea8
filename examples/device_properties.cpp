// Lists the GPUs of this machine.

#include <iostream>
#include <lazuli/runtime/devices.hpp>

int main() {
  const auto devices = lazuli::devices();
  if (devices.empty()) std::cout << "No GPU: Lazuli will run on the CPU.\n";
  for (const lazuli::DeviceInfo& device : devices) {
    std::cout << device.name << '\n'
              << "  compute capability       " << device.computeMajor << '.' << device.computeMinor << '\n'
              << "  memory                   " << (device.memoryBytes >> 20U) << " MiB\n"
              << "  L2 cache                 " << (device.l2CacheBytes >> 10U) << " KiB\n"
              << "  multiprocessors          " << device.multiprocessors << '\n'
              << "  threads a multiprocessor " << device.maxThreadsPerMultiprocessor << '\n'
              << "  threads a block          " << device.maxThreadsPerBlock << '\n'
              << "  shared memory a block    " << (device.sharedMemoryPerBlock >> 10U) << " KiB\n"
              << "  thread-block clusters    " << (device.clusters ? "yes" : "no") << '\n';
  }
}
