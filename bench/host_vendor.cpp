#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

#include "backend/host/fortran.hpp"
#include "backend/view.hpp"
#include "vendor.hpp"

namespace lazuli::bench {

using namespace detail;
using namespace detail::host;

template <class T>
using GetrsRoutine = void(Flag, Int, Int, const T*, Int, Int, T*, Int, int*, Length);
template <class T>
using GeevRoutine = void(Flag, Flag, Int, T*, Int, T*, T*, T*, Int, T*, Int, T*, Int, int*, Length, Length);

extern "C" {
// NOLINTBEGIN(readability-identifier-naming)
GetrsRoutine<float> sgetrs_;
GetrsRoutine<double> dgetrs_;
GetrsRoutine<std::complex<float>> cgetrs_;
GetrsRoutine<std::complex<double>> zgetrs_;
GeevRoutine<float> sgeev_;
GeevRoutine<double> dgeev_;
// NOLINTEND(readability-identifier-naming)
}

namespace {

template <class T>
struct HostProblem {
  Baseline baseline;
  int n;
  const T* a;
  std::size_t count;
  std::vector<T> work = std::vector<T>(count);
  std::vector<T> result = std::vector<T>(baseline == Baseline::Getrf ? 0 : count);
  std::vector<int> swaps = std::vector<int>(static_cast<std::size_t>(n));

  void restore() { std::copy_n(a, count, work.data()); }

  void run() {
    const T one(1);
    const T zero(0);
    const int step = 1;
    if (baseline == Baseline::Copy) {
      std::copy(work.begin(), work.end(), result.begin());
    } else if (baseline == Baseline::Gemv) {
      formFor<T>(sgemv_, dgemv_, cgemv_, zgemv_)("N", &n, &n, &one, a, &n, a, &step, &zero, result.data(), &step, 1);
    } else if (baseline == Baseline::Gemm) {
      formFor<T>(sgemm_, dgemm_, cgemm_, zgemm_)("N", "N", &n, &n, &n, &one, a, &n, a, &n, &zero, result.data(), &n, 1,
                                                 1);
    } else {
      solve();
    }
  }

  void solve() {
    int info = 0;
    if (baseline != Baseline::Getrf) restore();
    formFor<T>(sgetrf_, dgetrf_, cgetrf_, zgetrf_)(&n, &n, work.data(), &n, swaps.data(), &info);
    if (baseline == Baseline::Getrf) return;
    const int columns = baseline == Baseline::SolveOne ? 1 : n;
    std::copy_n(a, Index{n} * columns, result.data());
    formFor<T>(sgetrs_, dgetrs_, cgetrs_, zgetrs_)("N", &n, &columns, work.data(), &n, swaps.data(), result.data(), &n,
                                                   &info, 1);
  }
};

template <class T>
class HostDecomposition {
 public:
  explicit HostDecomposition(const VendorDecomposition& problem) : p_(problem) {
    run(-1);
    scratch_.resize(static_cast<std::size_t>(1.01 * static_cast<double>(scratch_[0])) + 1);
  }

  void restore() { std::copy_n(static_cast<const T*>(p_.a), work_.size(), work_.data()); }
  void run() { run(std::ssize(scratch_)); }

 private:
  void run(Index scratchLength) {
    const auto m = size(p_.rows);
    const auto n = size(p_.cols);
    const auto length = size(scratchLength);
    T* a = work_.data();
    T* values = values_.data();
    int info = 0;
    switch (p_.baseline) {
      case Baseline::Potrf: return formFor<T>(spotrf_, dpotrf_)("L", n, a, n, &info, 1);
      case Baseline::Geqrf: return formFor<T>(sgeqrf_, dgeqrf_)(m, n, a, m, values, scratch_.data(), length, &info);
      case Baseline::Syevd:
        return formFor<T>(ssyevd_, dsyevd_)("V", "L", n, a, n, values, scratch_.data(), length, integers_.data(),
                                            size(std::ssize(integers_)), &info, 1, 1);
      case Baseline::Svd:
        return formFor<T>(sgesdd_, dgesdd_)("S", m, n, a, m, values, left_.data(), m, right_.data(),
                                            size(std::min(p_.rows, p_.cols)), scratch_.data(), length, integers_.data(),
                                            &info, 1);
      default:
        return formFor<T>(sgeev_, dgeev_)("N", "V", n, a, n, values, values + p_.cols, left_.data(), n, right_.data(),
                                          n, scratch_.data(), length, &info, 1, 1);
    }
  }

  VendorDecomposition p_;
  std::vector<T> work_ = std::vector<T>(static_cast<std::size_t>(p_.rows * p_.cols));
  std::vector<T> left_ = work_;
  std::vector<T> right_ = work_;
  std::vector<T> values_ = std::vector<T>(static_cast<std::size_t>(2 * p_.cols));
  std::vector<T> scratch_ = std::vector<T>(1);
  std::vector<int> integers_ = std::vector<int>(static_cast<std::size_t>(8 * p_.cols));
};

template <class T>
Trial decompositionTrial(const VendorDecomposition& problem) {
  const auto held = std::make_shared<HostDecomposition<T>>(problem);
  return {[held](Index /*times*/) { held->run(); }, [held] { held->restore(); }};
}

}  // namespace

Trial hostVendorTrial(const VendorDecomposition& problem) {
  return isDoublePrecision(problem.type) ? decompositionTrial<double>(problem) : decompositionTrial<float>(problem);
}

double sumOfLogs(const void* first, ScalarType type, Index n, Index stride) {
  return withFieldType(type, [&]<class T>() {
    double sum = 0;
    for (Index k = 0; k < n; ++k)
      sum += std::log(static_cast<double>(std::abs(static_cast<const T*>(first)[k * stride])));
    return sum;
  });
}

Trial hostVendorTrial(const VendorProblem& problem) {
  return withFieldType(problem.type, [&]<class T>() {
    const Index count =
        problem.baseline == Baseline::Copy ? problem.bytes / sizeOf(problem.type) : problem.n * problem.n;
    const auto held = std::make_shared<HostProblem<T>>(HostProblem<T>{problem.baseline, static_cast<int>(problem.n),
                                                                      static_cast<const T*>(problem.a),
                                                                      static_cast<std::size_t>(count)});
    Trial trial{[held](Index times) {
      for (Index k = 0; k < times; ++k) held->run();
    }};
    if (problem.baseline == Baseline::Getrf) {
      trial.prepare = [held] { held->restore(); };
      trial.digest = [held, problem] { return sumOfLogs(held->work.data(), problem.type, problem.n, problem.n + 1); };
    }
    return trial;
  });
}

}  // namespace lazuli::bench
