#include "backend/cuda/jit/compiler.hpp"

#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "backend/backend.hpp"
#include "backend/cuda/jit/disk_cache.hpp"

namespace lazuli::detail::cuda {
namespace {

void check(nvrtcResult status, const std::string& log = "") {
  if (status != NVRTC_SUCCESS)
    throw DeviceError(std::string("compiling a kernel: ") + nvrtcGetErrorString(status) + "\n" + log);
}

struct Compilation {
  nvrtcProgram program = nullptr;

  explicit Compilation(const std::string& source) {
    check(nvrtcCreateProgram(&program, source.c_str(), "lazuli.cu", 0, nullptr, nullptr));
  }
  ~Compilation() { nvrtcDestroyProgram(&program); }
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;

  std::string read(nvrtcResult (*getSize)(nvrtcProgram, std::size_t*), nvrtcResult (*get)(nvrtcProgram, char*)) const {
    std::size_t size = 0;
    check(getSize(program, &size));
    std::string text(size, '\0');
    check(get(program, text.data()));
    return text;
  }
};

/// nvrtcVersion leaves out the patch level, so the library's size stands for it.
std::string compilerIdentity() {
  int major = 0;
  int minor = 0;
  check(nvrtcVersion(&major, &minor));
  Dl_info library{};
  dladdr(nvrtcGetErrorString(NVRTC_SUCCESS), &library);
  std::error_code unknown;
  const auto bytes = std::filesystem::file_size(library.dli_fname != nullptr ? library.dli_fname : "", unknown);
  return std::to_string(major) + "." + std::to_string(minor) + " " + std::to_string(bytes);
}

/// The newest architecture that this NVRTC knows and that is not newer than `architecture`.
int nearestKnown(int architecture) {
  int count = 0;
  check(nvrtcGetNumSupportedArchs(&count));
  std::vector<int> known(static_cast<std::size_t>(count));
  check(nvrtcGetSupportedArchs(known.data()));
  const auto after = std::ranges::upper_bound(known, architecture);
  return after == known.begin() ? architecture : *(after - 1);
}

}  // namespace

std::string compiledKernel(const std::string& source, int architecture) {
  static const std::string identity = compilerIdentity();
  // A card that is newer than the compiler gets PTX, which its driver finishes.
  const int known = nearestKnown(architecture);
  const bool native = known == architecture;
  const std::string target = (native ? "-arch=sm_" : "-arch=compute_") + std::to_string(known);
  // Without --fmad=false, fusing two statements would change their rounding.
  const std::array options{target.c_str(), "-std=c++20", "--fmad=false", "-default-device"};

  std::string key = identity;
  for (const char* option : options) key.append(" ").append(option);
  key.append("\n").append(source);
  if (auto cached = readCached(key)) return *std::move(cached);

  const Compilation compilation(source);
  const nvrtcResult status = nvrtcCompileProgram(compilation.program, options.size(), options.data());
  if (status != NVRTC_SUCCESS) check(status, compilation.read(nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  std::string code =
      native ? compilation.read(nvrtcGetCUBINSize, nvrtcGetCUBIN) : compilation.read(nvrtcGetPTXSize, nvrtcGetPTX);
  countCompilation();
  writeCached(key, code);
  return code;
}

}  // namespace lazuli::detail::cuda
