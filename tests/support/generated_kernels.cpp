#include "support/generated_kernels.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>
#include <vector>

#include "backend/cuda/jit/compiler.hpp"
#include "backend/cuda/jit/launch_plan.hpp"
#include "support/scratch_folder.hpp"

namespace lazuli::test {
namespace {

using namespace detail;

/// Planning turns a formula in place.
struct FormulaCopy {
  std::vector<Formula::Leaf> leaves;
  std::vector<Formula::Map> maps;
  Formula formula;

  explicit FormulaCopy(const Formula& original)
      : leaves(original.leaves.begin(), original.leaves.end()),
        maps(original.maps.begin(), original.maps.end()),
        formula{original.program, leaves, maps, original.scalars, original.rows, original.cols} {}
};

void compileOnce(const cuda::KernelSpec& spec) {
  static std::mutex mutex;
  static std::set<std::string> seen;
  std::string key;
  spec.writeKey(key);
  const std::scoped_lock lock(mutex);
  if (seen.insert(key).second) cuda::compiledKernel(spec.source(), 90);
}

constexpr const char* cudaInPlainCpp = R"(
#include <math.h>
#include <stdlib.h>
#define __global__ static
#define __launch_bounds__(threads)
#define __grid_constant__
static struct { unsigned x; } blockIdx, threadIdx;
static double __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }
static unsigned long __umul64hi(unsigned long a, unsigned long b) { return (unsigned __int128)a * b >> 64; }
)";

constexpr const char* launcher = R"(
extern "C" void launch(const lazuli_portable::Arguments* arguments, long blocks) {
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x)
    for (threadIdx.x = 0; threadIdx.x < lazuli_portable::blockThreads; ++threadIdx.x) lazuli_portable::kernel(*arguments);
}
)";

using Launch = void (*)(const void*, long);

Launch compileForHost(std::string source) {
  static const ScratchFolder folder;
  static int count = 0;
  const std::string name = folder / std::to_string(count++);
  source.erase(source.find("extern \"C\" __global__"), sizeof("extern \"C\""));
  std::ofstream(name + ".cpp") << cudaInPlainCpp << source << launcher;
  const std::string command =
      LAZULI_TEST_COMPILER " -std=c++20 -w -shared -fPIC -o '" + name + ".so' '" + name + ".cpp'";
  void* library = std::system(command.c_str()) == 0 ? dlopen((name + ".so").c_str(), RTLD_NOW) : nullptr;
  if (library == nullptr) throw std::logic_error("a generated kernel is not plain C++");
  return reinterpret_cast<Launch>(dlsym(library, "launch"));
}

}  // namespace

void compileAssignKernel(View to, const Formula& formula) {
  FormulaCopy copy(formula);
  compileOnce(cuda::AssignPlan(to, copy.formula).spec);
}

void compileReduceKernel(const Formula& formula, Reduce each, const Reduction& reduction) {
  FormulaCopy copy(formula);
  compileOnce(cuda::ReducePlan(copy.formula, each, reduction, 1024).spec);
}

void runAssignKernelOnHost(View to, Formula& formula) {
  static std::map<std::string, Launch> compiled;
  const cuda::AssignPlan plan(to, formula);
  const std::string source = plan.spec.source();
  Launch& launch = compiled[source];
  if (launch == nullptr) launch = compileForHost(source);
  launch(cuda::KernelArguments(formula, plan.geometry, to).data(), plan.blocks);
}

}  // namespace lazuli::test
