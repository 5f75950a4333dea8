#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <type_traits>

#include "lazuli/expr/inputs.hpp"
#include "lazuli/portable/reducers.hpp"

// The host thunks of reductions.

namespace lazuli::detail {

using lazuli_portable::Extreme;
using lazuli_portable::IndexOfExtreme;
using lazuli_portable::LocatedExtreme;
using lazuli_portable::Mean;
using lazuli_portable::Norm;
using lazuli_portable::Prod;
using lazuli_portable::Sum;

/// A reducer's name, and its vectorised shortcut if it has one:
///   run(array)             a Partial for a run of elements
///   add(partials, array)   one more element for each of several partials, which start as `first(array)`
///   state(partial)         its State, or nothing if the reducer itself must go over those elements
template <class Reducer>
struct HostReducer;

struct NoShortcut {
  static constexpr bool needsElements = true;
  static constexpr bool quickRuns = false;
  static constexpr bool quickRows = false;
};

template <class T>
struct HostReducer<Sum<T>> {
  using Partial = T;
  static constexpr const char* name = "Sum<T>";
  static constexpr bool needsElements = false;
  static constexpr bool quickRuns = true;
  static constexpr bool quickRows = true;

  LAZULI_INLINE static T run(const auto& x) { return x.sum(); }
  LAZULI_INLINE static auto first(const auto& x) { return x; }
  LAZULI_INLINE static void add(auto& partials, const auto& x) { partials += x; }
  LAZULI_INLINE static auto state(T partial) { return std::optional(Sum<T>::of(partial, 0)); }
};

template <class T>
struct HostReducer<Mean<T>> : HostReducer<Sum<T>> {
  static constexpr const char* name = "Mean<T>";
  static constexpr bool needsElements = true;
  static constexpr bool quickRuns = FieldScalar<T>;  // an integer sum may overflow where the mean does not
  static constexpr bool quickRows = quickRuns;
};

template <class T>
struct HostReducer<Prod<T>> : HostReducer<Sum<T>> {
  static constexpr const char* name = "Prod<T>";
  LAZULI_INLINE static T run(const auto& x) { return x.prod(); }
  LAZULI_INLINE static void add(auto& partials, const auto& x) { partials *= x; }
};

template <class T>
struct HostReducer<Norm<T>> : HostReducer<Sum<RealOf<T>>> {
  using Real = RealOf<T>;
  static constexpr const char* name = "Norm<T>";

  LAZULI_INLINE static Real run(const auto& x) { return x.abs2().sum(); }
  LAZULI_INLINE static auto first(const auto& x) { return x.abs2(); }
  LAZULI_INLINE static void add(auto& partials, const auto& x) { partials += x.abs2(); }
  LAZULI_INLINE static std::optional<typename Norm<T>::State> state(Real squares) {
    constexpr double safe = sizeof(Real) == sizeof(double) ? 0x1p900 : 0x1p90;
    const double wide = squares;
    if (wide > 1 / safe && wide < safe) return typename Norm<T>::State{0, wide, 0};
    return std::nullopt;
  }
};

template <class T, bool largest>
struct HostReducer<Extreme<T, largest>> {
  using Partial = T;
  static constexpr const char* name = largest ? "Extreme<T, true>" : "Extreme<T, false>";
  static constexpr bool needsElements = !std::is_same_v<T, bool>;  // all() and any()
  static constexpr bool quickRuns = true;
  static constexpr bool quickRows = false;
  static constexpr int nans = std::is_floating_point_v<T> ? Eigen::PropagateNaN : Eigen::PropagateFast;

  LAZULI_INLINE static T run(const auto& x) {
    if constexpr (largest) {
      return x.template maxCoeff<nans>();
    } else {
      return x.template minCoeff<nans>();
    }
  }
  LAZULI_INLINE static std::optional<T> state(T partial) { return partial; }
};

template <class T, bool largest>
struct HostReducer<LocatedExtreme<T, largest>> : NoShortcut {
  static constexpr const char* name = largest ? "LocatedExtreme<T, true>" : "LocatedExtreme<T, false>";
};

template <class T, bool largest>
struct HostReducer<IndexOfExtreme<T, largest>> : NoShortcut {
  static constexpr const char* name = largest ? "IndexOfExtreme<T, true>" : "IndexOfExtreme<T, false>";
};

template <class Reducer>
inline constexpr bool isNumbered = requires(typename Reducer::State state) { state.index; };

/// Whether further elements cannot change a state: all() has met a false, or any() a true.
template <class Reducer>
LAZULI_INLINE bool settled([[maybe_unused]] const typename Reducer::State& state) {
  if constexpr (std::is_same_v<typename Reducer::State, bool>) {
    return state != Reducer::start();
  } else {
    return false;
  }
}

/// Merges the elements of a window, which lies in one row or column, one by one.
template <class Form, class Reducer, class Inputs>
LAZULI_INLINE auto foldLine(typename Reducer::State state, const Inputs& inputs, Position first, Position step,
                            Index count, const Numbering& numbering) {
  for (Index k = 0; k < count && !settled<Reducer>(state); ++k) {
    const Position p{first.row + k * step.row, first.col + k * step.col};
    const Index number = numbering.first + p.row * numbering.down + p.col * numbering.across;
    state = Reducer::merge(state, Reducer::of(Form::template value<Counts{}>(inputs, p), number));
  }
  return state;
}

template <class Form, class Reducer>
struct TileFold {
  using State = typename Reducer::State;
  using Host = HostReducer<Reducer>;
  using Inputs = TileInputsFor<Form>;

  /// Shortcuts keep the scalar's own precision, so they cover only this many elements before widening.
  static constexpr Index longestRun = 2048;
  static constexpr Index widestRun = 128;

  LAZULI_INLINE static State column(State state, const Inputs& inputs, Index rows, Index j,
                                    const Numbering& numbering) {
    for (Index i = 0; i < rows; i += longestRun) {
      const Index count = std::min(longestRun, rows - i);
      if constexpr (Form::vectorised && Host::quickRuns) {
        if (count >= shortestVectorRun) {
          if (const auto part = Host::state(Host::run(Form::template array<Counts{}>(inputs, {i, j}, count)))) {
            state = Reducer::merge(state, *part);
            continue;
          }
        }
      }
      state = foldLine<Form, Reducer>(state, inputs, {i, j}, {1, 0}, count, numbering);
    }
    return state;
  }

  static void quickRows(State* states, const Inputs& inputs, const Window& part, const Numbering& numbering) {
    const Position first = part.origin;
    Eigen::Array<typename Host::Partial, Eigen::Dynamic, 1, 0, longestRun, 1> partials =
        Host::first(Form::template array<Counts{}>(inputs, first, part.rows));
    for (Index j = 1; j < part.cols; ++j) {
      Host::add(partials, Form::template array<Counts{}>(inputs, {first.row, first.col + j}, part.rows));
    }
    for (Index i = 0; i < part.rows; ++i) {
      State& state = states[first.row + i];
      const auto quick = Host::state(partials[i]);
      state = quick ? Reducer::merge(state, *quick)
                    : foldLine<Form, Reducer>(state, inputs, {first.row + i, first.col}, {0, 1}, part.cols, numbering);
    }
  }

  static void rows(State* states, const Inputs& inputs, Index rows, Index cols, const Numbering& numbering) {
    if (rows < shortestVectorRun) {
      for (Index i = 0; i < rows; ++i)
        states[i] = foldLine<Form, Reducer>(states[i], inputs, {i, 0}, {0, 1}, cols, numbering);
    } else if constexpr (Form::vectorised && Host::quickRows) {
      for (Index j = 0; j < cols; j += widestRun) {
        for (Index i = 0; i < rows; i += longestRun) {
          quickRows(states, inputs, Window::block(i, j, std::min(longestRun, rows - i), std::min(widestRun, cols - j)),
                    numbering);
        }
      }
    } else {
      for (Index j = 0; j < cols; ++j) {
        for (Index i = 0; i < rows; ++i)
          states[i] = foldLine<Form, Reducer>(states[i], inputs, {i, j}, {0, 0}, 1, numbering);
      }
    }
  }

  static bool everything(const Tile& tile, Reduce /*each*/, const Numbering& numbering, void* one) {
    const Inputs inputs(tile);
    State state = *static_cast<State*>(one);
    for (Index j = 0; j < tile.cols; ++j) state = column(state, inputs, tile.rows, j, numbering);
    *static_cast<State*>(one) = state;
    return settled<Reducer>(state);
  }

  static bool vectorwise(const Tile& tile, Reduce each, const Numbering& numbering, void* all) {
    const Inputs inputs(tile);
    auto* states = static_cast<State*>(all);
    const Index height = tile.rows;
    const Index width = tile.cols;
    if (each == Reduce::EachRow) {
      rows(states, inputs, height, width, numbering);
    } else {
      for (Index j = 0; j < width; ++j) states[j] = column(states[j], inputs, height, j, numbering);
    }
    return false;
  }
};

/// The thunks that do not depend on the tree.
template <class Reducer>
struct StateArrays {
  using State = typename Reducer::State;
  static_assert(sizeof(State) <= Reduction::maxStateBytes);

  static void start(void* states, Index count) {
    for (Index k = 0; k < count; ++k) static_cast<State*>(states)[k] = Reducer::start();
  }
  static void merge(void* into, const void* from, Index count) {
    auto* states = static_cast<State*>(into);
    for (Index k = 0; k < count; ++k) states[k] = Reducer::merge(states[k], static_cast<const State*>(from)[k]);
  }
  static void finish(const void* states, Index count, Index elements, void* to, Index stride) {
    auto* results = static_cast<typename Reducer::Result*>(to);
    for (Index k = 0; k < count; ++k)
      results[k * stride] = Reducer::finish(static_cast<const State*>(states)[k], elements);
  }
};

template <class Form, class Reducer, bool vectorwise>
constexpr Reduction reductionOf() {
  using Arrays = StateArrays<Reducer>;
  Reduction reduction{HostReducer<Reducer>::name,
                      isNumbered<Reducer>,
                      sizeof(typename Reducer::State),
                      Arrays::start,
                      Arrays::merge,
                      Arrays::finish,
                      nullptr};
  if constexpr (vectorwise) {
    reduction.fold = TileFold<Form, Reducer>::vectorwise;
  } else {
    reduction.fold = TileFold<Form, Reducer>::everything;
  }
  return reduction;
}

}  // namespace lazuli::detail
