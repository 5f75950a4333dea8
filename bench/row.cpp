#include "row.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "backend/view.hpp"
#include "decompositions.hpp"
#include "vendor.hpp"
#include "workspace.hpp"

namespace lazuli::bench {
namespace {

/// Peers are timed at this order to predict their time at a larger one.
constexpr Index probeOrder = 768;

/// Statements queued between two waits, for the cost of queuing one.
constexpr Index queued = 500;

template <class T>
class Measurement {
  using M = MatrixX<T>;
  static constexpr double epsilon = std::numeric_limits<detail::RealOf<T>>::epsilon();

 public:
  explicit Measurement(const Row& row) : row_(row), operation_(*row.operation), name_(operation_.name) {
    const auto make = [&](char letter, auto& matrix, Index rows, Index cols) {
      if (operation_.reads.find(letter) == std::string_view::npos) return;
      matrix.setRandom(rows, cols);
      if (letter == 'o') matrix.setZero();
      if (letter == 'a' && !row.file.empty()) matrix = load<std::decay_t<decltype(matrix)>>(row.file);
      if (row.placement == Side::Device) matrix.template deviceView<Access::Read>();
      if (row.placement != Side::Device) matrix.template hostView<Access::Read>();
    };
    std::srand(1);
    make('a', w_.a, row.rows, row.cols);
    make('b', w_.b, row.rows, row.cols);
    make('c', w_.c, row.rows, row.cols);
    make('t', w_.t, row.cols, row.rows);
    make('o', w_.out, row.rows, row.cols);
    make('v', w_.v, row.rows, 1);
    make('r', w_.r, 1, row.cols);
    w_.m = row.rows - 1;
    w_.n = row.cols - 1;
  }

  Timings run() {
    Timings timings;
    const Trial ours = ourTrial();
    {
      const Placement placement(row_.placement);
      timings.lazuli = secondsOf(ours);
    }
    const Placement afterwards(row_.vendorSide);
    const double digest = w_.digest();
    timings.error = check(digest);
    const auto timePeer = [&](const Trial& trial) {
      const double seconds = secondsOf(trial);
      if (trial.digest) timings.error = worse(timings.error, distance(digest, trial.digest()));
      return seconds;
    };
    const bool onHost = row_.vendorSide == Side::Host;
    if (!onHost || isQuickEnough(&Measurement::vendorTrial)) timings.vendor = timePeer(vendorTrial());
    if (!operation_.isDeviceCost() && isQuickEnough(&Measurement::eigenPeer)) timings.eigen = timePeer(eigenPeer());
    return timings;
  }

 private:
  static double worse(double a, double b) { return std::isnan(b) ? b : std::max(a, b); }

  double secondsOf(const Trial& trial) const {
    const bool batched = operation_.baseline >= Baseline::Gemm;
    if (operation_.baseline != Baseline::Launch) return medianSeconds(trial, batched);
    return medianSeconds({[&](Index /*times*/) { trial.run(queued); }}, false) / queued;
  }

  Trial ourTrial() {
    Trial trial{w_.loopOf(operation_)};
    if (name_ == "queue") trial.run = w_.loop([this] { w_.out = w_.a + w_.b; });
    if (name_ == "upload") {
      w_.fillByElements(w_.a);
      trial.prepare = [this] { w_.a(0, 0) = 0; };
      trial.run = w_.loop([this] { w_.a.template deviceView<Access::Read>(); });
    }
    trial.run = [loop = trial.run](Index times) { loop(times), synchronize(); };
    return trial;
  }

  Trial eigenPeer() { return eigenTrial(operation_, w_); }

  /// A copy reads and writes, and so is given half the bytes.
  Trial vendorTrial() {
    const Index bytes = w_.a.size() * Index{sizeof(T)};
    const bool copy = operation_.isExpression();
    VendorProblem problem{operation_.baseline, row_.type, copy ? w_.a.size() : row_.rows,
                          copy ? bytes * operation_.passes / 2 : bytes, nullptr};
    // The pointer outlives its view here, which is safe since `a` is never written again.
    problem.a =
        row_.vendorSide == Side::Host ? std::as_const(w_.a).hostView().data() : std::as_const(w_.a).deviceView().data();
    synchronize();
    return row_.vendorSide == Side::Host ? hostVendorTrial(problem) : deviceVendorTrial(problem);
  }

  bool isQuickEnough(Trial (Measurement::*peer)()) const {
    const double flops = operation_.flops(row_.type, row_.rows);
    if (row_.peerLimit <= 0) return false;
    if (flops == 0 || row_.rows <= probeOrder) return true;
    Measurement probe({row_.operation, row_.type, probeOrder, probeOrder, "", row_.vendorSide, Side::Host, 0});
    return medianSeconds((probe.*peer)(), false) * flops / operation_.flops(row_.type, probeOrder) <= row_.peerLimit;
  }

  /// Digests of solves differ by the condition number, so this only catches gross errors; `check` is the strict one.
  double distance(double ours, double theirs) const {
    const bool solves = operation_.baseline == Baseline::SolveOne || operation_.baseline == Baseline::SolveAll;
    const double scale = std::max(std::abs(ours), std::sqrt(static_cast<double>(w_.a.size())));
    return ours == theirs || (solves && epsilon > 1e-10)
               ? 0
               : std::abs(ours - theirs) / (scale * std::sqrt(epsilon) * (solves ? 1e4 : 1));
  }

  /// A residual against LAPACK's bound of 30 epsilons.
  template <class A, class B>
  static double residual(const A& actual, const B& expected, double scale) {
    return scale == 0 ? 0 : static_cast<double>((actual - expected).norm()) / (30 * epsilon * scale);
  }

  double check(double digest) {
    const M& a = w_.a;
    const VectorX<T> z = VectorX<T>::Random(a.cols());
    const auto size = [](const auto&... factors) { return (static_cast<double>(factors.norm()) * ...); };
    if (name_ == "solve") return residual(a * w_.x, w_.v, size(a, w_.x));
    if (name_ == "inverse") return residual(a * (w_.out * z).eval(), z, size(a, w_.out, z));
    if (name_ == "product") return residual(w_.out * z, a * (w_.b * z).eval(), size(a, w_.b, z));
    if (name_ == "gram") return residual(w_.out * z, a.adjoint() * (a * z).eval(), size(a, a, z));
    if (name_ == "chain") return residual(w_.x, (a * w_.b).eval() * w_.v, size(a, w_.b, w_.v));
    if (name_ == "trace") return std::abs(w_.s - (a * w_.b).eval().trace()) / (30 * epsilon * size(a, w_.b));
    if (name_ == "lu")
      return residual(a * w_.lu.solve(z).eval(), z, size(a, w_.lu.solve(z)) * std::sqrt(static_cast<double>(a.rows())));
    if (name_ == "logdet") return distance(digest, a.transpose().logDeterminant().logAbs);
    if (name_ == "queue") return residual(w_.out - w_.b, a, size(a));
    if (name_ == "upload") return checkUpload();
    return checkOnTheHost();
  }

  double checkUpload() const {
    const T onDevice = w_.a.cwiseAbs().sum();
    const Placement host(Side::Host);
    return distance(std::real(onDevice), w_.a.cwiseAbs().sum());
  }

  /// Runs the statement again on the host, and compares every element.
  double checkOnTheHost() {
    const M out = w_.out;
    const VectorX<T> x = w_.x;
    const RowVectorX<T> y = w_.y;
    const T s = w_.s;
    const Placement host(Side::Host);
    w_.loopOf(operation_)(1);
    const auto terms = static_cast<double>(out.size() > 0 ? 1 : w_.a.size() / std::max({x.size(), y.size(), Index{1}}));
    const auto gap = [](const auto& p, const auto& q) {
      return static_cast<double>((p - q).template lpNorm<Infinity>());
    };
    return (gap(out, w_.out) + gap(x, w_.x) + gap(y, w_.y) + std::abs(s - w_.s)) / (30 * epsilon * terms);
  }

  Row row_;
  const Operation& operation_;
  std::string_view name_;
  OurWorkspace<T> w_;
};

}  // namespace

Timings measure(const Row& row) {
  if (row.operation->isDecomposition()) return measureDecomposition(row);
  return detail::withFieldType(row.type, [&]<class T>() { return Measurement<T>(row).run(); });
}

}  // namespace lazuli::bench
