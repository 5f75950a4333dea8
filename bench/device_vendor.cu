#include <cublas_v2.h>
#include <cusolverDn.h>

#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "backend/view.hpp"
#include "vendor.hpp"

namespace lazuli::bench {
namespace {

using namespace detail;

template <class Status>
void check(Status status) {
  if (status != Status{}) throw DeviceError("the vendor's call failed with status " + std::to_string(status));
}

using Buffer = std::shared_ptr<void>;

Buffer allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return {memory, cudaFree};
}

struct Libraries {
  cudaStream_t stream = nullptr;
  cublasHandle_t blas = nullptr;
  cusolverDnHandle_t solver = nullptr;
  cusolverDnParams_t parameters = nullptr;

  Libraries() {
    constexpr std::size_t workspaceBytes = std::size_t{32} << 20;
    void* workspace = nullptr;
    check(cudaMalloc(&workspace, workspaceBytes));
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check(cublasCreate(&blas));
    check(cublasSetStream(blas, stream));
    check(cublasSetWorkspace(blas, workspace, workspaceBytes));
    check(cusolverDnCreate(&solver));
    check(cusolverDnSetStream(solver, stream));
    check(cusolverDnCreateParams(&parameters));
  }
};

const Libraries& libraries() {
  static const Libraries instance;
  return instance;
}

__global__ void nothing() {}

class DeviceProblem {
 public:
  explicit DeviceProblem(const VendorProblem& problem)
      : p_(problem),
        type_(withFieldType(p_.type,
                            [&]<class T>() { return formFor<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F); })),
        bytes_(p_.baseline < Baseline::Copy ? p_.n * p_.n * sizeOf(p_.type) : p_.bytes),
        work_(allocate(bytes_)),
        result_(allocate(p_.baseline == Baseline::Getrf ? 1 : bytes_)),
        swaps_(allocate((p_.n + 1) * sizeof(std::int64_t))),
        info_(allocate(sizeof(int))) {
    if (p_.baseline == Baseline::Upload) host_.assign(bytes_, 1);
    if (p_.baseline == Baseline::Copy) {  // of real data, since zeros can move faster
      const std::size_t piece = std::min<std::size_t>(bytes_, p_.n * sizeOf(p_.type));
      copy(work_.get(), p_.a, piece);
      for (std::size_t done = piece; done < bytes_; done *= 2)
        copy(static_cast<char*>(work_.get()) + done, work_.get(), std::min(done, bytes_ - done));
    }
    if (p_.baseline > Baseline::SolveAll) return;
    std::size_t hostBytes = 0;
    check(cusolverDnXgetrf_bufferSize(l_.solver, l_.parameters, p_.n, p_.n, type_, work_.get(), p_.n, type_,
                                      &scratchBytes_, &hostBytes));
    scratch_ = allocate(scratchBytes_);
    host_.resize(hostBytes);
  }

  void restore() const { copy(work_.get(), p_.a, bytes_); }
  void wait() const { check(cudaStreamSynchronize(l_.stream)); }

  void queue() {
    switch (p_.baseline) {
      case Baseline::Launch: nothing<<<1, 256, 0, l_.stream>>>(); return;
      case Baseline::Upload:
        return check(cudaMemcpyAsync(work_.get(), host_.data(), bytes_, cudaMemcpyHostToDevice, l_.stream));
      case Baseline::Copy: return copy(result_.get(), work_.get(), bytes_);
      case Baseline::Gemm:
      case Baseline::Gemv: return withFieldType(p_.type, [&]<class T>() { multiply<T>(); });
      default: return solve();
    }
  }

  double logAbsDeterminant() const {
    const std::size_t size = sizeOf(p_.type);
    std::vector<char> diagonal(p_.n * size);
    check(cudaMemcpy2D(diagonal.data(), size, work_.get(), (p_.n + 1) * size, size, p_.n, cudaMemcpyDeviceToHost));
    return sumOfLogs(diagonal.data(), p_.type, p_.n, 1);
  }

 private:
  void copy(void* to, const void* from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, l_.stream));
  }

  template <class T>
  void multiply() const {
    using Native = decltype(formFor<T>(float{}, double{}, cuComplex{}, cuDoubleComplex{}));
    const auto one = std::bit_cast<Native>(T(1));
    const Native zero{};
    const auto* a = static_cast<const Native*>(p_.a);
    auto* result = static_cast<Native*>(result_.get());
    const Index n = p_.n;
    if (p_.baseline == Baseline::Gemv) {
      check(formFor<T>(cublasSgemv_64, cublasDgemv_64, cublasCgemv_64, cublasZgemv_64)(l_.blas, CUBLAS_OP_N, n, n, &one,
                                                                                       a, n, a, 1, &zero, result, 1));
    } else {
      check(formFor<T>(cublasSgemm_64, cublasDgemm_64, cublasCgemm_64, cublasZgemm_64)(
          l_.blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, a, n, &zero, result, n));
    }
  }

  void solve() {
    auto* swaps = static_cast<std::int64_t*>(swaps_.get());
    auto* info = static_cast<int*>(info_.get());
    if (p_.baseline != Baseline::Getrf) restore();
    check(cusolverDnXgetrf(l_.solver, l_.parameters, p_.n, p_.n, type_, work_.get(), p_.n, swaps, type_, scratch_.get(),
                           scratchBytes_, host_.data(), host_.size(), info));
    if (p_.baseline == Baseline::Getrf) return;
    const Index columns = p_.baseline == Baseline::SolveOne ? 1 : p_.n;
    copy(result_.get(), p_.a, p_.n * columns * sizeOf(p_.type));
    check(cusolverDnXgetrs(l_.solver, l_.parameters, CUBLAS_OP_N, p_.n, columns, type_, work_.get(), p_.n, swaps, type_,
                           result_.get(), p_.n, info));
  }

  const Libraries& l_ = libraries();
  VendorProblem p_;
  cudaDataType type_;
  std::size_t bytes_;
  Buffer work_, result_, swaps_, info_, scratch_;
  std::size_t scratchBytes_ = 0;
  std::vector<char> host_;
};

class DeviceDecomposition {
 public:
  explicit DeviceDecomposition(const VendorDecomposition& problem)
      : p_(problem),
        bytes_(p_.rows * p_.cols * sizeOf(p_.type)),
        work_(allocate(bytes_)),
        left_(allocate(bytes_)),
        right_(allocate(bytes_)),
        values_(allocate(p_.cols * sizeof(cuDoubleComplex))),
        info_(allocate(sizeof(int))) {}

  void restore() const {
    check(cudaMemcpyAsync(work_.get(), p_.a, bytes_, cudaMemcpyDeviceToDevice, l_.stream));
    check(cudaStreamSynchronize(l_.stream));
  }

  void run() {
    const bool wide = isDoublePrecision(p_.type);
    const cudaDataType real = wide ? CUDA_R_64F : CUDA_R_32F;
    const cudaDataType complex = wide ? CUDA_C_64F : CUDA_C_32F;
    const cudaDataType t = isComplexType(p_.type) ? complex : real;
    const Index m = p_.rows;
    const Index n = p_.cols;
    void* a = work_.get();
    constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
    constexpr auto vectors = CUSOLVER_EIG_MODE_VECTOR;
    double perturbation = 0;
    const auto gesvdp = [&](auto... arguments) { return cusolverDnXgesvdp(arguments..., &perturbation); };
    switch (p_.baseline) {
      case Baseline::Potrf: return call(cusolverDnXpotrf_bufferSize, cusolverDnXpotrf, lower, n, t, a, n, t);
      case Baseline::Geqrf:
        return call(cusolverDnXgeqrf_bufferSize, cusolverDnXgeqrf, m, n, t, a, m, t, values_.get(), t);
      case Baseline::Syevd:
        return call(cusolverDnXsyevd_bufferSize, cusolverDnXsyevd, vectors, lower, n, t, a, n, real, values_.get(), t);
      case Baseline::Svd:
        return call(cusolverDnXgesvdp_bufferSize, gesvdp, vectors, 1, m, n, t, a, m, real, values_.get(), t,
                    left_.get(), m, t, right_.get(), n, t);
      default:
        return call(cusolverDnXgeev_bufferSize, cusolverDnXgeev, CUSOLVER_EIG_MODE_NOVECTOR, vectors, n, t, a, n,
                    complex, values_.get(), t, left_.get(), n, t, right_.get(), n, t);
    }
  }

 private:
  /// The workspaces are made by the first call, which is not timed.
  template <class Query, class Routine, class... Arguments>
  void call(Query query, Routine routine, Arguments... arguments) {
    if (!scratch_) {
      std::size_t hostBytes = 0;
      check(query(l_.solver, l_.parameters, arguments..., &scratchBytes_, &hostBytes));
      scratch_ = allocate(scratchBytes_ + 1);
      host_.resize(hostBytes);
    }
    check(routine(l_.solver, l_.parameters, arguments..., scratch_.get(), scratchBytes_, host_.data(), host_.size(),
                  static_cast<int*>(info_.get())));
    check(cudaStreamSynchronize(l_.stream));
  }

  const Libraries& l_ = libraries();
  VendorDecomposition p_;
  std::size_t bytes_;
  Buffer work_, left_, right_, values_, info_, scratch_;
  std::size_t scratchBytes_ = 0;
  std::vector<char> host_;
};

}  // namespace

Trial deviceVendorTrial(const VendorDecomposition& problem) {
  const auto held = std::make_shared<DeviceDecomposition>(problem);
  return {[held](Index /*times*/) { held->run(); }, [held] { held->restore(); }};
}

Trial deviceVendorTrial(const VendorProblem& problem) {
  const auto held = std::make_shared<DeviceProblem>(problem);
  Trial trial{[held](Index times) {
    for (Index k = 0; k < times; ++k) held->queue();
    held->wait();
  }};
  if (problem.baseline == Baseline::Getrf) {
    trial.prepare = [held] { held->restore(), held->wait(); };
    trial.digest = [held] { return held->logAbsDeterminant(); };
  }
  return trial;
}

}  // namespace lazuli::bench
