#include "backend/host/decompositions.hpp"

#include <algorithm>
#include <cmath>

#include "backend/backend.hpp"
#include "backend/host/fortran.hpp"

namespace lazuli::detail::host {
namespace {

/// Elements with no value.
template <class T>
class Room {
 public:
  explicit Room(Index count) : memory_(hostBackend(), std::max<Index>(count, 1) * Index{sizeof(T)}) {}
  T* get() const { return static_cast<T*>(memory_.get()); }

 private:
  Scratch memory_;
};

template <class T>
T* elements(const View& view) {
  return static_cast<T*>(view.data);
}

ByReference<int> leading(const View& view) { return size(view.size() == 0 ? 1 : blasMatrix(view).leading); }

/// Calls `routine(work, length)` to ask for the best length, and again to do the work. `least` is a length that is
/// known to be enough: it throws if LAPACK's own sum would overflow.
template <class T, class Routine>
void withWorkspace(Index least, const Routine& routine) {
  size(least);
  T best{};
  routine(&best, size(-1));
  // A float may have been rounded down.
  const auto length = std::max(least, static_cast<Index>(static_cast<double>(std::real(best)) * (1 + 0x1p-22)));
  routine(Room<T>(length).get(), size(length));
}

/// Calls `routine(arguments...)` with the arguments of a real workspace if T is complex, and with none if not.
template <class T, class Routine, class... Arguments>
void withIfComplex(const Routine& routine, Arguments... arguments) {
  if constexpr (isComplex<T>) {
    routine(arguments...);
  } else {
    routine();
  }
}

template <class T>
void generalEigenAs(const View& a, const View& values, const View& vectors, std::int32_t* status) {
  const Index n = a.rows;
  const Flag job = vectors.size() > 0 ? "V" : "N";
  const Room<RealOf<T>> reals(2 * n);
  const Room<RealOf<T>> balance(n);
  int first = 0;
  int last = 0;
  RealOf<T> norm = 0;
  const auto geevx = [&](T* work, Int length, auto* spare, auto... results) {
    // It may permute the matrix but, as in Eigen, not scale it, which can spoil the residuals.
    formFor<T>(sgeevx_, dgeevx_, cgeevx_, zgeevx_)("P", "N", job, "N", size(n), elements<T>(a), leading(a), results...,
                                                   nullptr, size(1), elements<T>(vectors), leading(vectors), &first,
                                                   &last, balance.get(), &norm, nullptr, nullptr, work, length, spare,
                                                   status, 1, 1, 1, 1);
  };
  withWorkspace<T>(4 * n, [&](T* work, Int length) {
    if constexpr (isComplex<T>) {
      geevx(work, length, reals.get(), elements<T>(values));
    } else {
      geevx(work, length, static_cast<int*>(nullptr), reals.get(), reals.get() + n);
    }
  });
  if constexpr (!isComplex<T>) {
    for (Index k = 0; k < n; ++k) values.at<std::complex<T>>(k, 0) = {reals.get()[k], reals.get()[n + k]};
  }
}

template <class T>
void singularValuesAs(const SvdProblem& p, SvdMethod method) {
  const Index n = p.matrix.rows;
  const Flag job = p.u.size() > 0 ? "A" : "N";
  const Index squares = p.u.size() > 0 && method == SvdMethod::Fast ? n * n : 0;
  const Room<RealOf<T>> reals(isComplex<T> ? 5 * squares + 7 * n : 0);
  const Room<int> integers(8 * n);
  withWorkspace<T>((isComplex<T> ? 1 : 4) * squares + 10 * n, [&](T* work, Int length) {
    withIfComplex<T>(
        [&](auto... real) {
          if (method == SvdMethod::Fast) {
            formFor<T>(sgesdd_, dgesdd_, cgesdd_, zgesdd_)(
                job, size(n), size(n), elements<T>(p.matrix), leading(p.matrix), elements<RealOf<T>>(p.values),
                elements<T>(p.u), leading(p.u), elements<T>(p.vAdjoint), leading(p.vAdjoint), work, length, real...,
                integers.get(), p.status, 1);
          } else {
            formFor<T>(sgesvd_, dgesvd_, cgesvd_, zgesvd_)(job, job, size(n), size(n), elements<T>(p.matrix),
                                                           leading(p.matrix), elements<RealOf<T>>(p.values),
                                                           elements<T>(p.u), leading(p.u), elements<T>(p.vAdjoint),
                                                           leading(p.vAdjoint), work, length, real..., p.status, 1, 1);
          }
        },
        reals.get());
  });
}

}  // namespace

void factorQr(const View& matrix, const View& tau) {
  withFieldType(matrix.type, [&]<class T>() {
    int info = 0;
    withWorkspace<T>(matrix.cols, [&](T* work, Int length) {
      formFor<T>(sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_)(size(matrix.rows), size(matrix.cols), elements<T>(matrix),
                                                     leading(matrix), elements<T>(tau), work, length, &info);
    });
  });
}

void factorPivotedQr(const View& matrix, const View& tau, Index* order) {
  const Index n = matrix.cols;
  const Room<int> pivots(n);
  std::fill_n(pivots.get(), n, 0);  // every column is free to move
  withFieldType(matrix.type, [&]<class T>() {
    const Room<RealOf<T>> reals(2 * n);
    int info = 0;
    withWorkspace<T>(3 * n + 1, [&](T* work, Int length) {
      withIfComplex<T>(
          [&](auto... real) {
            formFor<T>(sgeqp3_, dgeqp3_, cgeqp3_, zgeqp3_)(size(matrix.rows), size(n), elements<T>(matrix),
                                                           leading(matrix), pivots.get(), elements<T>(tau), work,
                                                           length, real..., &info);
          },
          reals.get());
    });
  });
  std::transform(pivots.get(), pivots.get() + n, order, [](int pivot) { return pivot - 1; });
}

// Not by ormqr, which writes to the reflectors and puts them back, while other threads may be reading them.
void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b) {
  // A block's triangular factor costs as much as applying it to a column for each four of its reflectors.
  const Index width = std::clamp<Index>(b.cols, 4, 64);
  const Index blocks = (vectors.cols + width - 1) / width;
  withFieldType(b.type, [&]<class T>() {
    const Room<T> room(width * (width + b.cols));
    T* factor = room.get();
    constexpr Flag adjointOp = isComplex<T> ? "C" : "T";
    for (Index step = 0; step < blocks; ++step) {
      const Index first = (adjoint ? step : blocks - 1 - step) * width;
      const auto count = size(std::min(width, vectors.cols - first));
      const auto rows = size(b.rows - first);
      const T* block = &vectors.at<T>(first, first);
      formFor<T>(slarft_, dlarft_, clarft_, zlarft_)("F", "C", rows, count, block, leading(vectors),
                                                     elements<T>(tau) + first, factor, size(width), 1, 1);
      formFor<T>(slarfb_, dlarfb_, clarfb_, zlarfb_)(
          "L", adjoint ? adjointOp : "N", "F", "C", rows, size(b.cols), count, block, leading(vectors), factor,
          size(width), &b.at<T>(first, 0), leading(b), factor + width * width, size(b.cols), 1, 1, 1, 1);
    }
  });
}

void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status) {
  const Index n = matrix.rows;
  const auto realLength = size(1 + 6 * n + (withVectors ? 2 * n * n : 0));
  const auto integerLength = size(3 + 5 * n);
  const Room<int> integers(integerLength.value);
  withFieldType(matrix.type, [&]<class T>() {
    const Room<RealOf<T>> reals(isComplex<T> ? realLength.value : 0);
    // The length that LAPACK asks for leaves its last stage no room to work in blocks.
    const Index least = (withVectors ? (isComplex<T> ? 1 : 2) * n * n : 0) + 72 * n + 4200;
    withWorkspace<T>(least, [&](T* work, Int length) {
      withIfComplex<T>(
          [&](auto... real) {
            formFor<T>(ssyevd_, dsyevd_, cheevd_, zheevd_)(withVectors ? "V" : "N", "L", size(n), elements<T>(matrix),
                                                           leading(matrix), elements<RealOf<T>>(values), work, length,
                                                           real..., integers.get(), integerLength, status, 1, 1);
          },
          reals.get(), realLength);
    });
  });
}

void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status) {
  withFieldType(matrix.type, [&]<class T>() { generalEigenAs<T>(matrix, values, vectors, status); });
}

void singularValues(const SvdProblem& problem, SvdMethod method) {
  withFieldType(problem.matrix.type, [&]<class T>() { singularValuesAs<T>(problem, method); });
}

}  // namespace lazuli::detail::host
