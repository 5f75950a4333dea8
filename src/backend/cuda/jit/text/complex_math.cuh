#pragma once

// The arithmetic and functions of std::complex, for kernels that have complex scalars.

namespace lazuli_portable {

using ::abs, ::cos, ::cosh, ::exp, ::log, ::log10, ::pow, ::sin, ::sinh, ::sqrt, ::tan, ::tanh;

#define LAZULI_FOR_COMPLEX \
  template <class T>       \
  inline

// clang-format off
LAZULI_FOR_COMPLEX T real(Complex<T> z) { return z.re; }
LAZULI_FOR_COMPLEX T imag(Complex<T> z) { return z.im; }
LAZULI_FOR_COMPLEX T abs(Complex<T> z) { return hypot(z.re, z.im); }
LAZULI_FOR_COMPLEX T arg(Complex<T> z) { return atan2(z.im, z.re); }
LAZULI_FOR_COMPLEX Complex<T> conj(Complex<T> z) { return {z.re, -z.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator-(Complex<T> z) { return {-z.re, -z.im}; }

LAZULI_FOR_COMPLEX bool operator==(Complex<T> x, Complex<T> y) { return x.re == y.re && x.im == y.im; }
LAZULI_FOR_COMPLEX bool operator==(Complex<T> x, T y) { return x.re == y && x.im == 0; }

LAZULI_FOR_COMPLEX Complex<T> operator+(Complex<T> x, Complex<T> y) { return {x.re + y.re, x.im + y.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator+(Complex<T> x, T y) { return {x.re + y, x.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator+(T x, Complex<T> y) { return {x + y.re, y.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator-(Complex<T> x, Complex<T> y) { return {x.re - y.re, x.im - y.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator-(Complex<T> x, T y) { return {x.re - y, x.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator-(T x, Complex<T> y) { return {x - y.re, -y.im}; }
LAZULI_FOR_COMPLEX Complex<T> operator*(Complex<T> x, T y) { return {x.re * y, x.im * y}; }
LAZULI_FOR_COMPLEX Complex<T> operator*(T x, Complex<T> y) { return y * x; }
LAZULI_FOR_COMPLEX Complex<T> operator/(Complex<T> x, T y) { return {x.re / y, x.im / y}; }
// clang-format on

LAZULI_FOR_COMPLEX Complex<T> operator*(Complex<T> x, Complex<T> y) {
  return {x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

/// Smith's method, which forms no square that could overflow.
LAZULI_FOR_COMPLEX Complex<T> operator/(Complex<T> x, Complex<T> y) {
  if (y.im == 0) return x / y.re;
  if (fabs(y.re) >= fabs(y.im)) {
    const T ratio = y.im / y.re;
    return Complex<T>(x.re + x.im * ratio, x.im - x.re * ratio) / (y.re + y.im * ratio);
  }
  const T ratio = y.re / y.im;
  return Complex<T>(x.re * ratio + x.im, x.im * ratio - x.re) / (y.im + y.re * ratio);
}

LAZULI_FOR_COMPLEX Complex<T> operator/(T x, Complex<T> y) { return Complex<T>(x) / y; }

LAZULI_FOR_COMPLEX Complex<T> sqrt(Complex<T> z) {
  if (z.re == 0 && z.im == 0) return {0, z.im};
  if (isinf(z.im)) return {fabs(z.im), z.im};
  const bool large = fmax(fabs(z.re), fabs(z.im)) > 1;  // scaled by a square either way, to stay in range
  const Complex<T> scaled = z * (large ? T(0.0625) : T(0x1p60));
  const T major = sqrt((fabs(scaled.re) + abs(scaled)) / 2) * (large ? T(4) : T(0x1p-30));
  const T minor = fabs(z.im) / (2 * major);
  return {z.re >= 0 ? major : minor, copysign(z.re >= 0 ? minor : major, z.im)};
}

LAZULI_FOR_COMPLEX Complex<T> exp(Complex<T> z) {
  const T modulus = exp(z.re);
  return {modulus * cos(z.im), z.im == 0 ? z.im : modulus * sin(z.im)};
}

LAZULI_FOR_COMPLEX Complex<T> log(Complex<T> z) {
  const T major = fmax(fabs(z.re), fabs(z.im));
  const T minor = fmin(fabs(z.re), fabs(z.im));
  const bool nearOne = major > T(0.5) && major < 2;
  return {nearOne ? log1p((major - 1) * (major + 1) + minor * minor) / 2 : log(abs(z)), arg(z)};
}

LAZULI_FOR_COMPLEX Complex<T> log10(Complex<T> z) { return log(z) * T(0.434294481903251827651); }

LAZULI_FOR_COMPLEX Complex<T> sinh(Complex<T> z) {
  return {sinh(z.re) * cos(z.im), z.im == 0 ? z.im : cosh(z.re) * sin(z.im)};
}

LAZULI_FOR_COMPLEX Complex<T> cosh(Complex<T> z) {
  return {cosh(z.re) * cos(z.im), z.im == 0 ? z.im : sinh(z.re) * sin(z.im)};
}

/// Kahan's form, which neither cancels nor overflows.
LAZULI_FOR_COMPLEX Complex<T> tanh(Complex<T> z) {
  if (fabs(z.re) > 22) return {copysign(T(1), z.re), 2 * sin(2 * z.im) * exp(-2 * fabs(z.re))};
  const T t = tan(z.im);
  const T s = sinh(z.re);
  const T beta = 1 + t * t;
  return Complex<T>(beta * sqrt(1 + s * s) * s, t) / (1 + beta * s * s);
}

// clang-format off
LAZULI_FOR_COMPLEX Complex<T> timesI(Complex<T> z) { return {-z.im, z.re}; }
LAZULI_FOR_COMPLEX Complex<T> sin(Complex<T> z) { return -timesI(sinh(timesI(z))); }
LAZULI_FOR_COMPLEX Complex<T> cos(Complex<T> z) { return cosh(timesI(z)); }
LAZULI_FOR_COMPLEX Complex<T> tan(Complex<T> z) { return -timesI(tanh(timesI(z))); }
// clang-format on

LAZULI_FOR_COMPLEX Complex<T> pow(Complex<T> x, Complex<T> y) {
  if (y == T(0)) return T(1);
  return x == T(0) && y.re > 0 ? x : exp(y * log(x));
}

// clang-format off
LAZULI_FOR_COMPLEX Complex<T> pow(Complex<T> x, T y) { return pow(x, Complex<T>(y)); }
LAZULI_FOR_COMPLEX Complex<T> pow(T x, Complex<T> y) { return pow(Complex<T>(x), y); }
// clang-format on

}  // namespace lazuli_portable
