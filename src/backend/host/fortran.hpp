#pragma once

#include <complex>
#include <cstddef>
#include <limits>
#include <string>
#include <type_traits>

#include "lazuli/core/errors.hpp"
#include "lazuli/core/scalar.hpp"

// The BLAS and LAPACK routines that Lazuli calls, by their Fortran names, which every vendor has. Each character
// argument has a hidden length at the end.

namespace lazuli::detail::host {

using Int = const int*;
using Flag = const char*;
using Length = std::size_t;

template <class T>
using GemmRoutine = void(Flag, Flag, Int, Int, Int, const T*, const T*, Int, const T*, Int, const T*, T*, Int, Length,
                         Length);
template <class T>
using GemvRoutine = void(Flag, Int, Int, const T*, const T*, Int, const T*, Int, const T*, T*, Int, Length);
template <class T>
using SymmRoutine = void(Flag, Flag, Int, Int, const T*, const T*, Int, const T*, Int, const T*, T*, Int, Length,
                         Length);
template <class T>
using SymvRoutine = void(Flag, Int, const T*, const T*, Int, const T*, Int, const T*, T*, Int, Length);
template <class T>
using SyrkRoutine = void(Flag, Flag, Int, Int, const RealOf<T>*, const T*, Int, const RealOf<T>*, T*, Int, Length,
                         Length);
template <class T>
using TrsmRoutine = void(Flag, Flag, Flag, Flag, Int, Int, const T*, const T*, Int, T*, Int, Length, Length, Length,
                         Length);
template <class T>
using TrsvRoutine = void(Flag, Flag, Flag, Int, const T*, Int, T*, Int, Length, Length, Length);
template <class T>
using GetrfRoutine = void(Int, Int, T*, Int, int*, int*);
template <class T>
using PotrfRoutine = void(Flag, Int, T*, Int, int*, Length);
template <class T>
using GeqrfRoutine = void(Int, Int, T*, Int, T*, T*, Int, int*);
template <class T>
using LarftRoutine = void(Flag, Flag, Int, Int, const T*, Int, const T*, T*, Int, Length, Length);
template <class T>
using LarfbRoutine = void(Flag, Flag, Flag, Flag, Int, Int, Int, const T*, Int, const T*, Int, T*, Int, T*, Int, Length,
                          Length, Length, Length);

// The complex forms of these take a real workspace too.
template <class T, class Real, class Complex>
using ByField = std::conditional_t<isComplex<T>, Complex, Real>;
template <class T>
using Geqp3Routine = ByField<T, void(Int, Int, T*, Int, int*, T*, T*, Int, int*),
                             void(Int, Int, T*, Int, int*, T*, T*, Int, RealOf<T>*, int*)>;
template <class T>
using SyevdRoutine =
    ByField<T, void(Flag, Flag, Int, T*, Int, T*, T*, Int, int*, Int, int*, Length, Length),
            void(Flag, Flag, Int, T*, Int, RealOf<T>*, T*, Int, RealOf<T>*, Int, int*, Int, int*, Length, Length)>;
template <class T>
using GeevxRoutine =
    ByField<T,
            void(Flag, Flag, Flag, Flag, Int, T*, Int, T*, T*, T*, Int, T*, Int, int*, int*, T*, T*, T*, T*, T*, Int,
                 int*, int*, Length, Length, Length, Length),
            void(Flag, Flag, Flag, Flag, Int, T*, Int, T*, T*, Int, T*, Int, int*, int*, RealOf<T>*, RealOf<T>*,
                 RealOf<T>*, RealOf<T>*, T*, Int, RealOf<T>*, int*, Length, Length, Length, Length)>;
template <class T>
using GesddRoutine =
    ByField<T, void(Flag, Int, Int, T*, Int, T*, T*, Int, T*, Int, T*, Int, int*, int*, Length),
            void(Flag, Int, Int, T*, Int, RealOf<T>*, T*, Int, T*, Int, T*, Int, RealOf<T>*, int*, int*, Length)>;
template <class T>
using GesvdRoutine =
    ByField<T, void(Flag, Flag, Int, Int, T*, Int, T*, T*, Int, T*, Int, T*, Int, int*, Length, Length),
            void(Flag, Flag, Int, Int, T*, Int, RealOf<T>*, T*, Int, T*, Int, T*, Int, RealOf<T>*, int*, Length,
                 Length)>;

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)
#define LAZULI_DECLARE(Routine, name, complexName) \
  Routine<float> s##name##_;                       \
  Routine<double> d##name##_;                      \
  Routine<std::complex<float>> c##complexName##_;  \
  Routine<std::complex<double>> z##complexName##_;
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

extern "C" {
LAZULI_DECLARE(GemmRoutine, gemm, gemm)
LAZULI_DECLARE(GemvRoutine, gemv, gemv)
LAZULI_DECLARE(SymmRoutine, symm, hemm)
LAZULI_DECLARE(SymvRoutine, symv, hemv)
LAZULI_DECLARE(SyrkRoutine, syrk, herk)
LAZULI_DECLARE(TrsmRoutine, trsm, trsm)
LAZULI_DECLARE(TrsmRoutine, trmm, trmm)
LAZULI_DECLARE(TrsvRoutine, trsv, trsv)
LAZULI_DECLARE(TrsvRoutine, trmv, trmv)
LAZULI_DECLARE(GetrfRoutine, getrf, getrf)
LAZULI_DECLARE(PotrfRoutine, potrf, potrf)
LAZULI_DECLARE(GeqrfRoutine, geqrf, geqrf)
LAZULI_DECLARE(LarftRoutine, larft, larft)
LAZULI_DECLARE(LarfbRoutine, larfb, larfb)
LAZULI_DECLARE(Geqp3Routine, geqp3, geqp3)
LAZULI_DECLARE(SyevdRoutine, syevd, heevd)
LAZULI_DECLARE(GeevxRoutine, geevx, geevx)
LAZULI_DECLARE(GesddRoutine, gesdd, gesdd)
LAZULI_DECLARE(GesvdRoutine, gesvd, gesvd)
}

#undef LAZULI_DECLARE

/// An argument by reference, which lives until the end of the call.
template <class T>
struct ByReference {
  T value;
  operator const T*() const { return &value; }
};

inline ByReference<int> size(Index value) {
  if (value > std::numeric_limits<int>::max()) {
    throw ShapeError("a size or stride of " + std::to_string(value) + " is beyond the 32-bit limit of the host's BLAS");
  }
  return {static_cast<int>(value)};
}

}  // namespace lazuli::detail::host
