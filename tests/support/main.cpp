// One suite for every backend: lazuli-tests [host | stand-in | gpu] [GoogleTest's flags].

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "backend/registry.hpp"
#include "support/stand_in_device.hpp"
#include "support/testing.hpp"

namespace {

constexpr int skipped = 77;

lazuli::test::Backend chosen = lazuli::test::Backend::Host;

}  // namespace

lazuli::test::Backend lazuli::test::backend() { return chosen; }

int main(int argc, char** argv) {
  using lazuli::test::Backend;
  testing::InitGoogleTest(&argc, argv);
  GTEST_FLAG_SET(death_test_style, "threadsafe");

  const char* setting = std::getenv("LAZULI_DEVICE");
  const bool gpuRequired = setting != nullptr && std::string_view(setting) == "gpu";
  const std::string_view byDefault = gpuRequired ? "gpu" : "host";
  const std::string_view name = argc > 1 ? argv[1] : byDefault;
  if (name == "stand-in") {
    chosen = Backend::StandIn;
    lazuli::detail::useDeviceModule(lazuli::test::standInModule());
  } else if (name == "gpu") {
    chosen = Backend::Gpu;
    if (lazuli::devices().empty()) {
      std::cout << (gpuRequired ? "Failed: LAZULI_DEVICE=gpu, but there is no GPU\n" : "Skipped: there is no GPU\n");
      return gpuRequired ? EXIT_FAILURE : skipped;
    }
  } else if (name != "host") {
    std::cerr << "usage: lazuli-tests [host | stand-in | gpu] [GoogleTest's flags]\n";
    return EXIT_FAILURE;
  }
  setenv("LAZULI_DEVICE", chosen == Backend::Host ? "cpu" : "gpu", 1);  // for every thread
  return RUN_ALL_TESTS();
}
