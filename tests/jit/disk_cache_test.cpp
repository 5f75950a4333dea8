#include "backend/cuda/jit/disk_cache.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <thread>
#include <vector>

#include "backend/cuda/jit/compiler.hpp"
#include "lazuli/core/errors.hpp"
#include "lazuli/runtime/counters.hpp"
#include "support/scratch_folder.hpp"

namespace lazuli::test {
namespace {

namespace fs = std::filesystem;

class DiskCache : public testing::Test {
 protected:
  DiskCache() { set("LAZULI_CACHE_DIR", folder.path()); }
  ~DiskCache() override {
    for (const auto& [name, value] : saved_) assign(name, value);
  }

  void set(const std::string& name, const std::optional<std::string>& value) {
    const char* old = std::getenv(name.c_str());
    saved_.try_emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
    assign(name, value);
  }

  /// The kernel's code, after checking whether it had to be compiled.
  static std::string expectCompilations(int count, int architecture = 90) {
    const std::int64_t before = counters().compilations;
    std::string code = detail::cuda::compiledKernel(source, architecture);
    EXPECT_EQ(counters().compilations - before, count);
    return code;
  }

  static constexpr const char* source = "extern \"C\" __global__ void kernel(float* x) { *x = 2 * *x + 1; }";
  ScratchFolder folder;

 private:
  static void assign(const std::string& name, const std::optional<std::string>& value) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }

  std::map<std::string, std::optional<std::string>> saved_;
};

TEST_F(DiskCache, KeepsAKernelForEachArchitecture) {
  const std::string code = expectCompilations(1);
  EXPECT_EQ(expectCompilations(0), code);
  EXPECT_NE(expectCompilations(1, 80), code);
  EXPECT_NE(expectCompilations(1, 990).find(".entry kernel"), std::string::npos);  // PTX for a card from the future
}

TEST_F(DiskCache, RebuildsADamagedEntry) {
  const std::string code = expectCompilations(1);
  const fs::path entry = fs::directory_iterator(folder.path())->path();
  const auto size = fs::file_size(entry);
  for (const auto kept : {size / 2, size - 1, size * 0}) {
    fs::resize_file(entry, kept);
    EXPECT_EQ(expectCompilations(1), code);
  }
  for (const auto place : {size * 0, size / 2}) {
    std::fstream(entry, std::ios::in | std::ios::out | std::ios::binary)
        .seekp(static_cast<std::streamoff>(place))
        .put('\x5A');
    EXPECT_EQ(expectCompilations(1), code);
  }
  expectCompilations(0);
}

TEST_F(DiskCache, MayBeFilledByManyAtOnce) {
  const std::string code(100000, 'c');
  {
    std::vector<std::jthread> writers(8);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] {
        for (int round = 0; round < 20; ++round) {
          detail::cuda::writeCached("key", code);
          EXPECT_EQ(detail::cuda::readCached("key"), code);
        }
      });
    }
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST_F(DiskCache, IsNotNeeded) {
  std::ofstream(folder / "file") << "not a folder";
  set("LAZULI_CACHE_DIR", folder / "file/cache");
  const std::string code = expectCompilations(1);
  for (const char* name : {"LAZULI_CACHE_DIR", "XDG_CACHE_HOME", "HOME"}) set(name, std::nullopt);
  EXPECT_EQ(expectCompilations(1), code);

  set("XDG_CACHE_HOME", folder.path());
  expectCompilations(1);
  EXPECT_TRUE(fs::is_directory(folder / "lazuli"));
}

TEST_F(DiskCache, ACompilerErrorIsADeviceError) {
  EXPECT_THROW(detail::cuda::compiledKernel("not C++", 90), DeviceError);
}

}  // namespace
}  // namespace lazuli::test
