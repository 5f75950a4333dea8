#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <type_traits>

#include "lazuli/core/config.hpp"
#include "lazuli/core/scalar.hpp"
#include "lazuli/portable/reducers.hpp"

// What the host adds to each reducer: its name, and vectorised shortcuts. There are two of them:
//   Lanes                     reduces `chunkSize` rows at once, a chunk of each column after another
//   ofRun(read, count)        reduces `shortestRun` or more adjacent elements;
//                             `read(size, first, count)` gives some as an Eigen array

namespace lazuli::detail {

using lazuli_portable::Extreme;
using lazuli_portable::IndexOfExtreme;
using lazuli_portable::LocatedExtreme;
using lazuli_portable::Mean;
using lazuli_portable::Norm;
using lazuli_portable::Prod;
using lazuli_portable::Sum;

/// Enough vectors to hide the latency of an addition.
inline constexpr int chunkSize = 16;

template <class T>
using Chunk = Eigen::Array<T, chunkSize, 1>;

inline constexpr std::integral_constant<int, chunkSize> oneChunk;
inline constexpr std::integral_constant<int, Eigen::Dynamic> anyLength;

/// What a shortcut gives. Unless it is `valid`, the reducer itself must go over the same elements.
template <class State>
struct Shortcut {
  bool valid;
  State state;
};

template <class Reducer>
struct HostReducer;

template <class T>
struct HostReducer<Sum<T>> {
  static constexpr const char* name = "Sum<T>";
  static constexpr bool needsElements = false;
  static constexpr bool hasShortcuts = true;
  static constexpr Index shortestRun = 8;

  LAZULI_INLINE static auto widened(T partial) {
    return Shortcut<typename Sum<T>::State>{true, Sum<T>::of(partial, 0)};
  }
  LAZULI_INLINE static auto ofRun(const auto& read, Index count) { return widened(read(anyLength, 0, count).sum()); }

  struct Lanes {
    Chunk<T> partials = Chunk<T>::Zero();
    LAZULI_INLINE void add(const auto& x) { partials += x; }
    LAZULI_INLINE auto state(Index lane) const { return widened(partials[lane]); }
  };
};

template <class T>
struct HostReducer<Mean<T>> : HostReducer<Sum<T>> {
  static constexpr const char* name = "Mean<T>";
  static constexpr bool needsElements = true;
  static constexpr bool hasShortcuts = FieldScalar<T>;  // an integer sum may overflow where the mean does not
};

template <class T>
struct HostReducer<Prod<T>> {
  static constexpr const char* name = "Prod<T>";
  static constexpr bool needsElements = false;
  static constexpr bool hasShortcuts = true;
  static constexpr Index shortestRun = 8;

  /// A partial product may have left the range of its type where the whole does not.
  LAZULI_INLINE static auto widened(T partial) {
    const bool inRange = !FieldScalar<T> || (partial != T(0) && lazuli_portable::isFinite(partial));
    return Shortcut<typename Prod<T>::State>{inRange, Prod<T>::of(partial, 0)};
  }
  LAZULI_INLINE static auto ofRun(const auto& read, Index count) { return widened(read(anyLength, 0, count).prod()); }

  struct Lanes {
    Chunk<T> partials = Chunk<T>::Ones();
    LAZULI_INLINE void add(const auto& x) { partials *= x; }
    LAZULI_INLINE auto state(Index lane) const { return widened(partials[lane]); }
  };
};

template <class T>
struct HostReducer<Norm<T>> {
  using Real = RealOf<T>;
  static constexpr const char* name = "Norm<T>";
  static constexpr bool needsElements = false;
  static constexpr bool hasShortcuts = true;
  static constexpr Index shortestRun = 1;

  LAZULI_INLINE static Shortcut<typename Norm<T>::State> widened(Real squares) {
    constexpr double safe = sizeof(Real) == sizeof(double) ? 0x1p900 : 0x1p90;
    const double wide = squares;
    return {wide > 1 / safe && wide < safe, {0, wide, 0}};
  }
  LAZULI_INLINE static auto ofRun(const auto& read, Index count) {
    return widened(read(anyLength, 0, count).abs2().sum());
  }

  struct Lanes {
    Chunk<Real> squares = Chunk<Real>::Zero();
    LAZULI_INLINE void add(const auto& x) { squares += x.abs2(); }
    LAZULI_INLINE auto state(Index lane) const { return widened(squares[lane]); }
  };
};

template <class T, bool largest>
struct HostReducer<Extreme<T, largest>> {
  static constexpr const char* name = largest ? "Extreme<T, true>" : "Extreme<T, false>";
  static constexpr bool needsElements = !std::is_same_v<T, bool>;  // all() and any()
  static constexpr bool hasShortcuts = true;
  static constexpr Index shortestRun = chunkSize;

  /// The vector instructions lose NaNs, and a sum beside them is the cheapest way to notice one.
  struct Lanes {
    Chunk<T> best = Chunk<T>::Constant(Extreme<T, largest>::start());
    Chunk<T> sums = Chunk<T>::Zero();

    LAZULI_INLINE void add(const Chunk<T>& x) {
      if constexpr (largest) best = best.max(x);
      if constexpr (!largest) best = best.min(x);
      if constexpr (FieldScalar<T>) sums += x;
    }
    LAZULI_INLINE auto state(Index lane) const { return unlessNaN(best[lane], sums[lane]); }
  };

  LAZULI_INLINE static Shortcut<T> ofRun(const auto& read, Index count) {
    Lanes lanes;
    for (Index first = 0; first < count; first += chunkSize) {
      lanes.add(read(oneChunk, std::min(first, count - chunkSize), chunkSize));  // the last one overlaps
    }
    return unlessNaN(largest ? lanes.best.maxCoeff() : lanes.best.minCoeff(), lanes.sums.sum());
  }

 private:
  LAZULI_INLINE static Shortcut<T> unlessNaN(T best, T sum) { return {!lazuli_portable::isNaN(sum), best}; }
};

template <class T, bool largest>
struct HostReducer<LocatedExtreme<T, largest>> {
  static constexpr const char* name = largest ? "LocatedExtreme<T, true>" : "LocatedExtreme<T, false>";
  static constexpr bool needsElements = true;
  static constexpr bool hasShortcuts = false;
};

template <class T, bool largest>
struct HostReducer<IndexOfExtreme<T, largest>> : HostReducer<LocatedExtreme<T, largest>> {
  static constexpr const char* name = largest ? "IndexOfExtreme<T, true>" : "IndexOfExtreme<T, false>";
};

}  // namespace lazuli::detail
