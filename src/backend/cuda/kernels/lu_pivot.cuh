#pragma once

#include <cstdint>

#include "backend/cuda/kernels/cluster_primitives.cuh"
#include "backend/cuda/kernels/device_scalar.cuh"

// Choosing a pivot, and dividing by it.

namespace lazuli::detail::cuda {

/// A row's claim to be the pivot. The largest key wins, and among equal keys the first position.
struct alignas(16) Bid {
  std::uint64_t key;
  int position;         ///< Where the swaps so far would have put the row.
  std::uint16_t block;  ///< Who holds the row,
  std::uint16_t row;    ///< and which of that block's rows it is.
};

/// Orders as |re| + |im| does, with NaN above all. The top bit is set, which leaves smaller keys for absent rows.
template <class T>
__device__ std::uint64_t pivotKey(T x) {
  constexpr std::uint64_t topBit = std::uint64_t{1} << 63;
  PartOf<T> size = realPart(x);
  if constexpr (hasImaginaryPart<T>) size = fabs(x.re) + fabs(x.im);
  if constexpr (sizeof(size) == 8) {
    return static_cast<std::uint64_t>(__double_as_longlong(size)) | topBit;
  } else {
    return std::uint64_t{__float_as_uint(size)} << 32 | topBit;
  }
}

/// A warp's comparison of one bid from each lane. Work placed between the constructor and `decide` hides its latency.
class Contest {
 public:
  __device__ explicit Contest(const Bid& bid) : bid_(bid), highest_(warpMax(high())) {}

  /// One bit, for the winning lane. The high word of the keys nearly always decides.
  __device__ unsigned decide() const {
    bool leads = high() == highest_;
    const unsigned leaders = __ballot_sync(allLanes, leads);
    if (__builtin_expect((leaders & (leaders - 1)) == 0, 1)) return leaders;
    const unsigned low = leads ? static_cast<unsigned>(bid_.key) : 0;
    leads &= low == warpMax(low);
    const unsigned earliness = leads ? ~static_cast<unsigned>(bid_.position) : 0;
    return __ballot_sync(allLanes, earliness == warpMax(earliness));
  }

  __device__ static int laneOf(unsigned bit) { return warpLanes - 1 - __clz(static_cast<int>(bit)); }

 private:
  __device__ unsigned high() const { return static_cast<unsigned>(bid_.key >> 32); }

  Bid bid_;
  unsigned highest_;
};

/// The normal power of two that brings |x| into [1, 2), or as near as one can.
__device__ inline double normalizer(double x) {
  const int exponent = __double2hiint(x) & 0x7ff00000;
  return __hiloint2double(max(0x7fe00000 - exponent, 0x00100000), 0);
}

__device__ inline float normalizer(float x) {
  const int exponent = __float_as_int(x) & 0x7f800000;
  return __int_as_float(max(0x7f000000 - exponent, 0x00800000));
}

/// 1 / x for x far from underflow and overflow. These are the Newton steps of a full division without its branch for
/// other x, so the compiler can overlap them with other work.
__device__ inline double reciprocal(double x) {
  double estimate = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
  const double error = fma(-x, estimate, 1.0);
  estimate = fma(estimate, fma(error, error, error), estimate);
  return fma(estimate, fma(-x, estimate, 1.0), estimate);
}

__device__ inline float reciprocal(float x) { return __frcp_rn(x); }

template <class Real>
__device__ Complex<Real> reciprocal(Complex<Real> x) {
  return Complex<Real>{x.re, -x.im} * reciprocal(fma(x.re, x.re, x.im * x.im));
}

/// Divides by a pivot of any size. Both sides are first scaled exactly, so the reciprocal cannot leave the normal
/// range. Dividing by a zero pivot gives zero.
template <class T>
struct alignas(16) Divisor {
  T inverse;
  PartOf<T> scale;

  __device__ static Divisor of(T pivot) {
    PartOf<T> largest = realPart(pivot);
    if constexpr (hasImaginaryPart<T>) largest = fmax(fabs(pivot.re), fabs(pivot.im));
    const PartOf<T> scale = normalizer(largest);
    const T inverse = reciprocal(pivot * scale);
    return {largest == 0 ? T{} : inverse, scale};
  }

  __device__ T divide(T x) const { return x * scale * inverse; }
};

}  // namespace lazuli::detail::cuda
