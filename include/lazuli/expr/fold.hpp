#pragma once

#include <algorithm>
#include <type_traits>

#include "lazuli/expr/host_reducers.hpp"
#include "lazuli/expr/inputs.hpp"

// The host thunks of reductions.

namespace lazuli::detail {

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

template <class Form, class Reducer, class Inputs>
LAZULI_INLINE auto stateAt(const Inputs& inputs, Position p, const Numbering& numbering) {
  const Index number = numbering.first + p.row * numbering.down + p.col * numbering.across;
  return Reducer::of(Form::template value<Counts{}>(inputs, p), number);
}

/// The state of `count` elements of one row or column, taken one by one.
template <class Form, class Reducer, class Inputs>
inline auto foldLine(const Inputs& inputs, Position first, Position step, Index count, const Numbering& numbering) {
  const auto at = [&](Index k) {
    return stateAt<Form, Reducer>(inputs, {first.row + k * step.row, first.col + k * step.col}, numbering);
  };
  auto state = Reducer::start();
  Index k = 0;
  if constexpr (HostReducer<Reducer>::hasShortcuts && !std::is_same_v<decltype(state), bool>) {
    // In pairs, which halves the chain of additions that wait for each other.
    for (; k + 1 < count; k += 2) state = Reducer::merge(state, Reducer::merge(at(k), at(k + 1)));
  }
  for (; k < count && !settled<Reducer>(state); ++k) state = Reducer::merge(state, at(k));
  return state;
}

template <class Form, class Reducer>
class TileFold {
  using State = typename Reducer::State;
  using Host = HostReducer<Reducer>;
  using Inputs = TileInputsFor<Form>;
  static constexpr bool quick = Form::vectorised && Host::hasShortcuts;

 public:
  static bool everything(const Tile& tile, Reduce /*each*/, const Numbering& numbering, const FoldTarget& target) {
    const Inputs inputs(tile);
    State state = *static_cast<State*>(target.states);
    for (Index j = 0; j < tile.cols && !settled<Reducer>(state); ++j) {
      state = Reducer::merge(state, column(inputs, tile.rows, j, numbering));
    }
    *static_cast<State*>(target.states) = state;
    return settled<Reducer>(state);
  }

  static bool vectorwise(const Tile& tile, Reduce each, const Numbering& numbering, const FoldTarget& target) {
    const Inputs inputs(tile);
    const FoldTarget to = target;
    const Index rows = tile.rows;
    const Index cols = tile.cols;
    if (each == Reduce::EachColumn) {
      for (Index j = 0; j < cols; ++j) deliver(to, j, column(inputs, rows, j, numbering), rows);
      return false;
    }
    // A tall tile is read in narrow strips, which the prefetcher can follow.
    const Index strip = to.states == nullptr || rows <= 256 ? FoldTarget::mostFinishedColumns : 16;
    for (Index j = 0; j < cols; j += strip) foldRows(to, inputs, rows, j, std::min(strip, cols - j), numbering);
    return false;
  }

 private:
  /// Shortcuts keep the scalar's own precision, so they cover only this many elements before widening.
  static constexpr Index longestRun = 2048;

  LAZULI_INLINE static void deliver(const FoldTarget& to, Index k, State state, Index length) {
    if (to.states == nullptr) {
      static_cast<typename Reducer::Result*>(to.results)[k * to.stride] = Reducer::finish(state, length);
    } else {
      State& total = static_cast<State*>(to.states)[k];
      total = Reducer::merge(total, state);
    }
  }

  LAZULI_INLINE static State column(const Inputs& inputs, Index rows, Index j, const Numbering& numbering) {
    State state = Reducer::start();
    for (Index i = 0; i < rows && !settled<Reducer>(state); i += longestRun) {
      const Index count = std::min(longestRun, rows - i);
      if constexpr (quick) {
        const auto read = [&](auto size, Index offset, Index n) __attribute__((always_inline)) {
          return Form::template array<Counts{}, decltype(size)::value>(inputs, {i + offset, j}, n);
        };
        if (count >= Host::shortestRun) {
          if (const auto shortcut = Host::ofRun(read, count); shortcut.valid) {
            state = Reducer::merge(state, shortcut.state);
            continue;
          }
        }
      }
      state = Reducer::merge(state, foldLine<Form, Reducer>(inputs, {i, j}, {1, 0}, count, numbering));
    }
    return state;
  }

  LAZULI_INLINE static void foldRows(const FoldTarget& to, const Inputs& inputs, Index rows, Index firstCol, Index cols,
                                     const Numbering& numbering) {
    const auto slowly = [&](Index i) {
      return foldLine<Form, Reducer>(inputs, {i, firstCol}, {0, 1}, cols, numbering);
    };
    Index i = 0;
    if constexpr (quick) {
      while (i < rows && rows >= chunkSize) {
        const Index first = std::min(i, rows - chunkSize);  // the last chunk overlaps
        typename Host::Lanes lanes;
        for (Index j = firstCol; j < firstCol + cols; ++j) {
          lanes.add(Form::template array<Counts{}, chunkSize>(inputs, {first, j}, chunkSize));
        }
        for (; i < first + chunkSize; ++i) {
          const auto shortcut = lanes.state(i - first);
          if (shortcut.valid) deliver(to, i, shortcut.state, cols);
          if (!shortcut.valid) deliver(to, i, slowly(i), cols);
        }
      }
    }
    for (; i < rows; ++i) deliver(to, i, slowly(i), cols);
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
