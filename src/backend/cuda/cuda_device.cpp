#include "backend/cuda/cuda_device.hpp"

#include <cstring>
#include <mutex>
#include <optional>

#include "backend/cuda/jit/fused_kernels.hpp"
#include "backend/cuda/kernels/movement.hpp"
#include "backend/cuda/kernels/pivoted_qr.hpp"
#include "backend/cuda/lu/lu_factorizer.hpp"
#include "backend/cuda/runtime/mailboxes.hpp"
#include "backend/cuda/runtime/transfers.hpp"
#include "backend/cuda/vendor/blas.hpp"
#include "backend/cuda/vendor/solver.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail::cuda {
namespace {

/// Makes our GPU the thread's current one, and puts back the user's afterwards.
class CurrentDevice {
 public:
  explicit CurrentDevice(int ours) : ours_(ours), users_(ours) {
    if (cudaGetDevice(&users_) == cudaSuccess && users_ != ours_) cudaSetDevice(ours_);
  }
  ~CurrentDevice() {
    if (users_ != ours_) cudaSetDevice(users_);
  }
  CurrentDevice(const CurrentDevice&) = delete;
  CurrentDevice& operator=(const CurrentDevice&) = delete;

 private:
  int ours_;
  int users_;
};

Rates ratesOf(int device) {
  int singleToDouble = 0;
  check(cudaDeviceGetAttribute(&singleToDouble, cudaDevAttrSingleToDoublePrecisionPerfRatio, device),
        "reading the GPU's class");
  return singleToDouble <= 4 ? computeCardRates : graphicsCardRates;
}

/// All work goes on one stream, and one thread at a time queues it.
class CudaDevice final : public Device {
 public:
  CudaDevice(int number, const cudaDeviceProp& properties)
      : number_(number),
        properties_(properties),
        rates_(ratesOf(number)),
        stream_(makeStream(Priority::High)),
        pool_(number, stream_.get()),
        transfers_(number, stream_.get()),
        fused_(stream_.get(), pool_, properties) {}

  void* allocate(Index bytes) override {
    const CurrentDevice current(number_);
    return pool_.allocate(asSize(bytes));
  }
  void* allocateResult(Index bytes) override {
    void* mailbox = mailboxes_.take(bytes);
    return mailbox != nullptr ? mailbox : allocate(bytes);
  }
  void free(void* memory) noexcept override {
    if (mailboxes_.holds(memory)) return mailboxes_.giveBack(memory);
    const CurrentDevice current(number_);
    pool_.free(memory);
  }

  void upload(void* to, const void* from, Index bytes) override {
    const Turn turn(*this);
    transfers_.upload(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes);
  }
  void download(void* to, const void* from, Index bytes) override {
    if (mailboxes_.holds(from)) {
      synchronize();
      std::memcpy(to, from, asSize(bytes));
      return;
    }
    const Turn turn(*this);
    transfers_.download(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes);
  }
  void synchronize() override { check(cudaStreamSynchronize(stream_.get()), "waiting for the GPU"); }
  void* stream() override { return stream_.get(); }
  Rates rates() const override { return rates_; }

  void fill(const View& to, const Pattern& pattern) override { queueFill(Turn(*this).stream(), to, pattern); }
  void copy(const View& to, const View& from) override { queueCopy(Turn(*this).stream(), to, from); }
  void gather(const View& to, const View& from, const Picks& picks) override {
    queueGather(Turn(*this).stream(), to, from, picks);
  }
  void scatter(const View& to, const View& from, const Picks& picks) override {
    queueScatter(Turn(*this).stream(), to, from, picks);
  }
  void mirrorLower(const View& matrix) override { queueMirrorLower(Turn(*this).stream(), matrix); }
  void orderRows(Index* order, const std::int32_t* swaps, Index n) override {
    queueOrderRows(Turn(*this).stream(), order, swaps, n);
  }

  void assign(View to, Formula& formula, StoreTile /*store*/) override { Turn(*this).fused().assign(to, formula); }
  void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) override {
    Turn(*this).fused().reduce(to, formula, each, reduction);
  }

  void multiply(const Gemm& product) override { Turn(*this).blas().multiply(product); }
  void multiplySelfAdjoint(const Gemm& product, Triangle triangle) override {
    Turn(*this).blas().multiplySelfAdjoint(product, triangle);
  }
  void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b) override {
    Turn(*this).blas().multiplyTriangular(alpha, matrix, triangle, b);
  }
  void solveTriangular(const View& matrix, Triangle triangle, const View& b) override {
    Turn(*this).blas().solveTriangular(matrix, triangle, b);
  }
  void updateRank(const RankUpdate& update) override { Turn(*this).blas().updateRank(update); }

  LuLayout luLayout(ScalarType type, Index n) override { return Turn(*this).lu().layout(type, n); }
  void factorLu(const LuProblem& problem) override { Turn(*this).lu().factor(problem); }
  void factorCholesky(const View& matrix, std::int32_t* status) override {
    Turn(*this).solver().factorCholesky(matrix, status);
  }

  void factorQr(const View& matrix, const View& tau) override { Turn(*this).solver().factorQr(matrix, tau); }
  void factorPivotedQr(const View& matrix, const View& tau, Index* order) override {
    const Turn turn(*this);
    queuePivotedQr(turn.stream(), pool_, turn.blas(), matrix, tau, order);
  }
  void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b) override {
    Turn(*this).solver().applyReflectors(vectors, tau, adjoint, b);
  }
  void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status) override {
    Turn(*this).solver().selfAdjointEigen(matrix, values, withVectors, status);
  }
  void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status) override {
    Turn(*this).solver().generalEigen(matrix, values, vectors, status);
  }
  void singularValues(const SvdProblem& problem, SvdMethod method) override {
    const Turn turn(*this);
    if (method == SvdMethod::Fast && problem.u.size() > 0) return turn.solver().svdByPolar(problem);
    turn.solver().svdByQrIteration(problem);
  }

 private:
  /// The right to queue work, for as long as it lives. The vendors' libraries start on first need.
  class Turn {
   public:
    explicit Turn(CudaDevice& device) : device_(device), lock_(device.mutex_), current_(device.number_) {}

    cudaStream_t stream() const { return device_.stream_.get(); }
    FusedKernels& fused() const { return device_.fused_; }
    Blas& blas() const { return device_.blas_ ? *device_.blas_ : device_.blas_.emplace(stream()); }
    Solver& solver() const {
      return device_.solver_ ? *device_.solver_ : device_.solver_.emplace(stream(), device_.pool_);
    }
    LuFactorizer& lu() const {
      return device_.lu_ ? *device_.lu_ : device_.lu_.emplace(stream(), device_.pool_, blas(), device_.properties_);
    }

   private:
    CudaDevice& device_;
    std::scoped_lock<std::mutex> lock_;
    CurrentDevice current_;
  };

  int number_;
  cudaDeviceProp properties_;
  Rates rates_;
  std::mutex mutex_;
  Stream stream_;
  MemoryPool pool_;
  Mailboxes mailboxes_;
  Transfers transfers_;
  FusedKernels fused_;
  std::optional<Blas> blas_;
  std::optional<Solver> solver_;
  std::optional<LuFactorizer> lu_;
};

}  // namespace

std::unique_ptr<Device> makeDevice(int number, const cudaDeviceProp& properties) {
  const CurrentDevice current(number);
  return std::make_unique<CudaDevice>(number, properties);
}

}  // namespace lazuli::detail::cuda
