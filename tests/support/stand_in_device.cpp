#include "support/stand_in_device.hpp"

#include <cstring>
#include <map>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "support/generated_kernels.hpp"

namespace lazuli::test {
namespace {

using namespace detail;

class Memory {
 public:
  void* allocate(Index bytes) {
    const std::scoped_lock lock(mutex_);
    if (live_ + bytes > standInControls().capacityBytes) throw MemoryError("the stand-in device is full");
    auto* block = static_cast<std::byte*>(hostBackend().allocate(bytes));
    std::memset(block, 0xFF, static_cast<std::size_t>(bytes));  // NaNs
    blocks_[block] = bytes;
    live_ += bytes;
    return block;
  }

  void free(void* memory) {
    const std::scoped_lock lock(mutex_);
    const auto block = blocks_.extract(static_cast<std::byte*>(memory));
    std::memset(memory, 0xFF, static_cast<std::size_t>(block.mapped()));
    live_ -= block.mapped();
    hostBackend().free(memory);
  }

  bool holds(const void* first, Index bytes) {
    const std::scoped_lock lock(mutex_);
    const auto* start = static_cast<const std::byte*>(first);
    auto block = blocks_.upper_bound(start);
    if (block == blocks_.begin()) return false;
    --block;
    return start + bytes <= block->first + block->second;
  }

  Index live() const { return live_; }

 private:
  std::mutex mutex_;
  std::map<const std::byte*, Index> blocks_;
  Index live_ = 0;
};

Memory& memory() {
  static auto* const instance = new Memory;
  return *instance;
}

void requireOnDevice(const void* first, Index bytes) {
  if (!memory().holds(first, bytes)) throw std::logic_error("the stand-in device was given memory that is not its own");
}

View checked(const View& view) {
  if (view.size() == 0) throw std::logic_error("the stand-in device was given an empty view");
  const auto [first, end] = view.byteRange();
  requireOnDevice(static_cast<std::byte*>(view.data) + first, end - first);
  return view;
}

View checkedUnlessEmpty(const View& view) { return view.size() == 0 ? view : checked(view); }

Gemm checked(const Gemm& p) { return {p.alpha, checked(p.a), checked(p.b), p.beta, checked(p.c)}; }

Picks checked(const Picks& picks, const View& shape) {
  if (picks.rows != nullptr) requireOnDevice(picks.rows, shape.rows * Index{sizeof(Index)});
  if (picks.cols != nullptr) requireOnDevice(picks.cols, shape.cols * Index{sizeof(Index)});
  return picks;
}

Formula& checked(Formula& formula) {
  for (const Formula::Leaf& leaf : formula.leaves) {
    if (leaf.view.data != nullptr) checked(leaf.view);
  }
  return formula;
}

class StandInDevice final : public Device {
 public:
  void* allocate(Index bytes) override { return memory().allocate(bytes); }
  void free(void* block) noexcept override { memory().free(block); }

  void upload(void* to, const void* from, Index bytes) override { move(to, from, bytes, to, from); }
  void download(void* to, const void* from, Index bytes) override { move(to, from, bytes, from, to); }
  void synchronize() override {}
  void* stream() override { return this; }
  Rates rates() const override { return computeCardRates; }

  void fill(const View& to, const Pattern& pattern) override { host_.fill(checked(to), pattern); }
  void copy(const View& to, const View& from) override { host_.copy(checked(to), checked(from)); }
  void gather(const View& to, const View& from, const Picks& picks) override {
    host_.gather(checked(to), checked(from), checked(picks, to));
  }
  void scatter(const View& to, const View& from, const Picks& picks) override {
    host_.scatter(checked(to), checked(from), checked(picks, from));
  }
  void mirrorLower(const View& matrix) override { host_.mirrorLower(checked(matrix)); }

  void assign(View to, Formula& formula, StoreTile store) override {
    if (standInControls().runGeneratedText) return runAssignKernelOnHost(checked(to), checked(formula));
    compileAssignKernel(to, formula);
    host_.assign(checked(to), checked(formula), store);
  }
  void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) override {
    compileReduceKernel(formula, each, reduction);
    host_.reduce(checked(to), checked(formula), each, reduction);
  }

  void multiply(const Gemm& product) override { host_.multiply(checked(product)); }
  void multiplySelfAdjoint(const Gemm& product, Triangle triangle) override {
    host_.multiplySelfAdjoint(checked(product), triangle);
  }
  void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b) override {
    host_.multiplyTriangular(alpha, checked(matrix), triangle, checked(b));
  }
  void solveTriangular(const View& matrix, Triangle triangle, const View& b) override {
    host_.solveTriangular(checked(matrix), triangle, checked(b));
  }
  void updateRank(const RankUpdate& u) override {
    host_.updateRank({u.alpha, checked(u.a), u.beta, checked(u.c), u.triangle});
  }

  /// Padded and row-major, as the real device's.
  LuLayout luLayout(ScalarType /*type*/, Index n) override { return {(n + 3) * (n + 3), n + 3, 1}; }
  void factorLu(const LuProblem& problem) override {
    requireOnDevice(problem.swaps, problem.source.rows * Index{sizeof(std::int32_t)});
    requireOnDevice(problem.summary, sizeof(LuSummary));
    const Scratch room(host_, problem.source.bytes());
    const View factors = View::columnMajor(room.get(), problem.source.type, problem.source.rows, problem.source.cols);
    host_.factorLu({checked(problem.source), factors, problem.swaps, problem.summary, problem.determinantOnly});
    if (!problem.determinantOnly) host_.copy(checked(problem.factors), factors);
  }
  void orderRows(Index* order, const std::int32_t* swaps, Index n) override {
    requireOnDevice(order, n * Index{sizeof(Index)});
    host_.orderRows(order, swaps, n);
  }
  void factorCholesky(const View& matrix, std::int32_t* status) override {
    requireOnDevice(status, sizeof(*status));
    host_.factorCholesky(checked(matrix), status);
  }

  void factorQr(const View& matrix, const View& tau) override { host_.factorQr(checked(matrix), checked(tau)); }
  void factorPivotedQr(const View& matrix, const View& tau, Index* order) override {
    requireOnDevice(order, matrix.cols * Index{sizeof(Index)});
    host_.factorPivotedQr(checked(matrix), checked(tau), order);
  }
  void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b) override {
    host_.applyReflectors(checked(vectors), checked(tau), adjoint, checked(b));
  }
  void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status) override {
    requireOnDevice(status, sizeof(*status));
    host_.selfAdjointEigen(checked(matrix), checked(values), withVectors, status);
    constexpr Index spoiltOrder = 17;  // its vectors lose their orthogonality, as the real device's may
    if (matrix.rows == spoiltOrder) host_.copy(matrix.block(0, 0, spoiltOrder, 1), matrix.block(0, 1, spoiltOrder, 1));
  }
  void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status) override {
    requireOnDevice(status, sizeof(*status));
    host_.generalEigen(checked(matrix), checked(values), checkedUnlessEmpty(vectors), status);
  }
  /// The fast method spoils a nearly singular matrix and says nothing, as the real device's may.
  void singularValues(const SvdProblem& p, SvdMethod method) override {
    requireOnDevice(p.status, sizeof(*p.status));
    host_.singularValues(
        {checked(p.matrix), checked(p.values), checkedUnlessEmpty(p.u), checkedUnlessEmpty(p.vAdjoint), p.status},
        method);
    if (method == SvdMethod::Safe || p.u.size() == 0) return;
    withFieldType(p.values.type, [&]<class T>() {
      T& smallest = p.values.at<T>(p.values.rows - 1, 0);
      if (std::abs(smallest) < std::abs(p.values.at<T>(0, 0)) / 100000) smallest = p.values.at<T>(0, 0) / T(10);
    });
  }

 private:
  static void move(void* to, const void* from, Index bytes, const void* onDevice, const void* onHost) {
    requireOnDevice(onDevice, bytes);
    if (memory().holds(onHost, 1)) throw std::logic_error("a transfer has device memory at both ends");
    std::memcpy(to, from, static_cast<std::size_t>(bytes));
  }

  Backend& host_ = hostBackend();
};

}  // namespace

const DeviceModule& standInModule() {
  static constexpr DeviceModule module{"", [] { return std::vector<DeviceInfo>{{"stand-in", 1U << 30U, 1}}; },
                                       []() -> std::unique_ptr<Device> { return std::make_unique<StandInDevice>(); }};
  return module;
}

StandInControls& standInControls() {
  static StandInControls controls;
  return controls;
}

std::int64_t standInLiveBytes() { return memory().live(); }

}  // namespace lazuli::test
