#include "decompositions.hpp"

#include <algorithm>
#include <lazuli/lazuli.hpp>
#include <limits>

#include "backend/view.hpp"
#include "vendor.hpp"

namespace lazuli::bench {
namespace {

/// A peer on the CPU is timed at this order, to predict its time at a larger one.
constexpr Index probeOrder = 512;

using Wide = std::complex<double>;

template <class M>
LAZULI_NOINLINE M times(const M& a, const M& b) {
  return a * b;
}

double residualOfEigenpairs(const MatrixXcd& a, const MatrixXcd& values, const MatrixXcd& vectors) {
  const MatrixXcd z = MatrixXcd::Random(a.cols(), 1);
  return MatrixXcd(times(a, times(vectors, z)) - times<MatrixXcd>(vectors, values.cwiseProduct(z))).norm() /
         (a.norm() * z.norm());
}

template <class T>
class Measurement : Decompositions<MatrixX<T>, SelfAdjointEigenSolver<MatrixX<T>>> {
  using M = MatrixX<T>;
  using Shared = Decompositions<M, SelfAdjointEigenSolver<M>>;
  using Shared::a;
  static constexpr double tolerance = 30 * std::numeric_limits<detail::RealOf<T>>::epsilon();

 public:
  explicit Measurement(const Row& row) : row_(row), baseline_(row.operation->baseline) {
    std::srand(1);
    a = row.file.empty() ? M(M::Random(row.rows, row.cols)) : load<M>(row.file);
    if (row.file.empty() && (baseline_ == Baseline::Potrf || baseline_ == Baseline::Syevd)) {
      a = times<M>(a, a.adjoint()) + M::Identity(row.rows, row.rows);
    }
    if (row.placement == Side::Device) a.template deviceView<Access::Read>();
    if (row.placement != Side::Device) a.template hostView<Access::Read>();
  }

  Timings run() {
    Timings timings;
    {
      const Placement placement(row_.placement);
      timings.lazuli = medianSeconds({[loop = ourLoop()](Index times) { loop(times), synchronize(); }}, isBrief());
    }
    const Placement afterwards(row_.vendorSide);
    timings.error = check();
    if (row_.vendorSide == Side::Device || (!detail::isComplex<T> && isQuickEnough(&Measurement::vendorTrial))) {
      timings.vendor = medianSeconds(vendorTrial(), false);
    }
    if (isQuickEnough(&Measurement::eigenPeer)) timings.eigen = medianSeconds(eigenPeer(), isBrief());
    return timings;
  }

 private:
  bool isBrief() const { return a.size() < 1024; }

  std::function<void(Index)> ourLoop() {
    const Operation& operation = *row_.operation;
    LAZULI_BENCH_OUR_DECOMPOSITIONS(LAZULI_DECOMPOSITION_LOOP)
    return this->loopOf(operation);
  }

  Trial eigenPeer() const {
    if constexpr (std::is_same_v<T, double>) return eigenDecompositionTrial(*row_.operation, a.toEigen());
    return {};
  }

  /// The pointer outlives its view here, which is safe since `a` is never written again.
  Trial vendorTrial() const {
    const bool onHost = row_.vendorSide == Side::Host;
    const VendorDecomposition problem{baseline_, row_.type, a.rows(), a.cols(),
                                      onHost ? a.hostView().data() : a.deviceView().data()};
    synchronize();
    return onHost ? hostVendorTrial(problem) : deviceVendorTrial(problem);
  }

  bool isQuickEnough(Trial (Measurement::*peer)() const) const {
    if (row_.peerLimit <= 0) return false;
    const double growth =
        static_cast<double>(a.size() * std::min(a.rows(), a.cols())) / (probeOrder * probeOrder * probeOrder);
    if (growth <= 1) return bool((this->*peer)().run);
    const Measurement probe({row_.operation, row_.type, probeOrder, probeOrder, "", row_.vendorSide, Side::Host, 0});
    const Trial trial = (probe.*peer)();
    return trial.run && medianSeconds(trial, false) * growth <= row_.peerLimit;
  }

  /// A residual for a random vector, against LAPACK's bound. Few kinds of expression are used, to save compile time.
  double check() const {
    const std::string_view name = row_.operation->name;
    const M z = M::Random(a.cols(), 1);
    const M b = times(a, z);
    if (name == "llt") return residual(this->llt.solve(b), b);
    if (name == "ldlt") return residual(this->ldlt.solve(b), b);
    if (name == "qr") return residual(this->qr.solve(b), b);
    if (name == "pivqr") return residual(this->pivotedQr.solve(b), b);
    if (name == "svd") return residual(svd.solve(b), b);
    const auto eigenResidual = [&](const auto& solver) {
      return residualOfEigenpairs(a.template cast<Wide>(), solver.eigenvalues().template cast<Wide>(),
                                  solver.eigenvectors().template cast<Wide>()) /
             tolerance;
    };
    return name == "eigh" ? eigenResidual(this->selfAdjoint) : eigenResidual(general);
  }

  double residual(const M& x, const M& b) const {
    return static_cast<double>(M(times(a, x) - b).norm() / (a.norm() * x.norm())) / tolerance;
  }

  Row row_;
  Baseline baseline_;
  // NOLINTBEGIN(readability-identifier-naming): the statements name them
  BDCSVD<M> svd;
  std::conditional_t<detail::isComplex<T>, ComplexEigenSolver<M>, EigenSolver<M>> general;
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace

Timings measureDecomposition(const Row& row) {
  return detail::withFieldType(row.type, [&]<class T>() { return Measurement<T>(row).run(); });
}

}  // namespace lazuli::bench
