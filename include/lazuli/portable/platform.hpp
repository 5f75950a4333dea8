#pragma once

// The headers of this folder are compiled twice: by the user's compiler, after this one, and as text inside every
// generated GPU kernel, after that side's own version of it. So they include nothing but each other.

#include <cmath>
#include <complex>
#include <limits>

// Outside lazuli, whose array functions would hide the scalar ones of the same names.
namespace lazuli_portable {

using namespace std;

template <class T>
using Complex = std::complex<T>;

constexpr double infinity() { return std::numeric_limits<double>::infinity(); }

}  // namespace lazuli_portable
