#pragma once

// What lazuli/portable/platform.hpp is to the host. The files of this folder are embedded as text, and compiled into
// each generated kernel with no headers, since including <cuda/std/complex> alone would take half a second.

namespace lazuli_portable {

template <class T>
struct alignas(2 * sizeof(T)) Complex {
  T re;
  T im;

  Complex() = default;
  Complex(T x, T y = 0) : re(x), im(y) {}
  template <class U>
  explicit Complex(Complex<U> z) : re(T(z.re)), im(T(z.im)) {}

  T real() const { return re; }
  T imag() const { return im; }
};

inline double infinity() { return __longlong_as_double(0x7FF0000000000000LL); }

}  // namespace lazuli_portable
