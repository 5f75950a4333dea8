#pragma once

#include "lazuli/portable/index_map.hpp"
#include "lazuli/portable/math.hpp"

// A reducer turns each element into a State with `of`, merges states in any grouping from `start`, and gives its
// Result with `finish`.

namespace lazuli_portable {

/// What long sums of T are kept in.
template <class T>
struct Widened {
  using Type = long;
};
template <RealFloating T>
struct Widened<T> {
  using Type = double;
};
template <class T>
struct Widened<Complex<T>> {
  using Type = Complex<double>;
};

template <class T>
struct Sum {
  using State = typename Widened<T>::Type;
  using Result = T;
  static State start() { return State(0); }
  static State of(T x, Index /*index*/) { return State(x); }
  static State merge(State a, State b) { return a + b; }
  static Result finish(State total, Index /*count*/) { return Result(total); }
};

template <class T>
struct Mean : Sum<T> {
  static T finish(typename Sum<T>::State total, Index count) { return T(total / decltype(real(total))(count)); }
};

template <class T>
struct Prod : Sum<T> {
  using State = typename Sum<T>::State;
  static State start() { return State(1); }
  static State merge(State a, State b) { return a * b; }
};

/// The 2-norm in one pass, with no overflow or underflow: squares are summed in three ranges (Blue, 1978).
template <class T>
struct Norm {
  struct State {
    double small;
    double medium;
    double large;
  };
  using Result = decltype(real(T()));
  static constexpr double scale = 0x1p600;

  static State start() { return {0, 0, 0}; }

  static State of(T x, Index /*index*/) {
    const auto wide = typename Widened<T>::Type(x);
    const double square = abs2(wide);
    if (sizeof(Result) == sizeof(double)) {  // squares of floats always fit
      if (square > 0x1p900) return {0, 0, abs2(wide * (1 / scale))};
      if (square < 0x1p-900) return {abs2(wide * scale), 0, 0};
    }
    return {0, square, 0};
  }

  static State merge(State a, State b) { return {a.small + b.small, a.medium + b.medium, a.large + b.large}; }

  static Result finish(State s, Index /*count*/) {
    if (s.large > 0) return Result(sqrt(s.large + s.medium / scale / scale) * scale);
    if (s.small == 0 || !(s.medium < 0x1p-700)) return Result(sqrt(s.medium));
    return Result(sqrt(s.small + s.medium * scale * scale) / scale);
  }
};

/// The smallest or largest element. A NaN beats every number.
template <class T, bool largest>
struct Extreme {
  using State = T;
  using Result = T;

  static bool beats(T x, T y) { return largest ? x > y : x < y; }

  static T start() {
    if constexpr (RealFloating<T>) {
      return T(largest ? -infinity() : infinity());
    } else if constexpr (sizeof(T) == 1) {
      return !largest;
    } else {
      constexpr T highest = T((1UL << (8 * sizeof(T) - 1)) - 1);
      return largest ? -highest - 1 : highest;
    }
  }
  static T of(T x, Index /*index*/) { return x; }
  static T merge(T a, T b) {
    const T better = beats(b, a) ? b : a;
    return isNaN(b) ? b : better;
  }
  static T finish(T best, Index /*count*/) { return best; }
};

template <class T>
struct Located {
  T value;
  Index index;
};

/// The same with its index; the first wins a tie.
template <class T, bool largest>
struct LocatedExtreme {
  using State = Located<T>;
  using Result = State;
  using Order = Extreme<T, largest>;

  static State start() { return {Order::start(), Extreme<Index, false>::start()}; }
  static State of(T x, Index index) { return {x, index}; }
  static State merge(State a, State b) {
    if (Order::beats(a.value, b.value)) return a;
    if (Order::beats(b.value, a.value)) return b;
    if (isNaN(a.value) != isNaN(b.value)) return isNaN(a.value) ? a : b;
    return a.index < b.index ? a : b;
  }
  static State finish(State best, Index /*count*/) { return best; }
};

template <class T, bool largest>
struct IndexOfExtreme : LocatedExtreme<T, largest> {
  using Result = Index;
  static Index finish(Located<T> best, Index /*count*/) { return best.index; }
};

}  // namespace lazuli_portable
