#include "backend/host/movement.hpp"

#include <algorithm>
#include <cstring>

#include "backend/host/cpu.hpp"
#include "backend/host/tasks.hpp"
#include "backend/pattern_value.hpp"

namespace lazuli::detail::host {
namespace {

/// A transposing copy reads this many neighbours at a time, which uses whole cache lines.
constexpr Index transposeWidth = 16;
constexpr Index transposeElements = 128 * transposeWidth;

View part(const View& view, const Window& w) { return view.block(w.origin.row, w.origin.col, w.rows, w.cols); }

Grid tasksFor(const View& view, Index leastWidth = 1) {
  return Grid::of(Window::whole(view.rows, view.cols), taskElements, leastWidth).evened();
}

/// Calls `function(i, j)` at each element, in parallel and in the order of the view's memory.
template <class Function>
void forEachElement(const View& view, const Function& function) {
  const bool across = view.runsAcross();
  tasksFor(across ? view.transposed() : view).forEachInParallel([&](const Window w) {
    for (Index outer = w.origin.col; outer < w.origin.col + w.cols; ++outer) {
      for (Index inner = w.origin.row; inner < w.origin.row + w.rows; ++inner) {
        function(across ? outer : inner, across ? inner : outer);
      }
    }
  });
}

template <class T>
LAZULI_INLINE void copyColumns(const View to, const View from) {
  for (Index j = 0; j < to.cols; ++j) {
    T* target = &to.at<T>(0, j);
    const T* source = &from.at<T>(0, j);
    if (to.rowStride == 1 && from.rowStride == 1 && to.rows >= 16) {
      std::memcpy(static_cast<void*>(target), source, asSize(to.rows) * sizeof(T));
    } else if (to.rowStride == 1 && from.rowStride == 0) {
      std::fill_n(target, to.rows, *source);
    } else {
      LAZULI_UNROLL
      for (Index i = 0; i < to.rows; ++i) target[i * to.rowStride] = source[i * from.rowStride];
    }
  }
}

/// Doubles are most of what is gathered, and spreading one is twice as fast with wide stores.
LAZULI_FOR_EACH_CPU void copyDoubleColumns(const View& to, const View& from) { copyColumns<double>(to, from); }

void conjugate(const View& view) {
  withFieldType(view.type, [&]<class T>() {
    if constexpr (isComplex<T>) {
      for (Index j = 0; j < view.cols; ++j) {
        for (Index i = 0; i < view.rows; ++i) view.at<T>(i, j) = std::conj(view.at<T>(i, j));
      }
    }
  });
}

Index picked(const Index* list, Index k) { return list != nullptr ? list[k] : k; }

}  // namespace

void copyBlock(const View& to, const View& from) {
  if (to.type == ScalarType::Double) return copyDoubleColumns(to, from);
  withScalarType(to.type, [&]<class T>() { copyColumns<T>(to, from); });
}

void copy(View to, View from) {
  orientForCopy(to, from);
  const bool transposing = from.runsAcross() && from.colStride != 0;
  const auto copyPart = [&](const Window& w) {
    copyBlock(part(to, w), part(from, w));
    if (from.conjugate) conjugate(part(to, w));
  };
  tasksFor(to, transposing ? transposeWidth : 1).forEachInParallel([&](const Window& task) {
    if (!transposing) return copyPart(task);
    Grid::of(task, transposeElements, transposeWidth).forEach(copyPart);
  });
}

void fill(const View& to, const Pattern& pattern) {
  if (pattern.kind == Pattern::Kind::Random) {
    withScalarType(to.type, [&]<class T>() {
      const PatternValueFor<T> value(pattern, to.rows);
      forEachElement(to, [&](Index i, Index j) { value.write(reinterpret_cast<RealOf<T>*>(&to.at<T>(i, j)), i, j); });
    });
    return;
  }
  const auto spread = [](const View& view, ScalarSlot value) {
    copy(view, {&value, view.type, view.rows, view.cols, 0, 0});
  };
  spread(to.isFlat() ? View::columnMajor(to.data, to.type, to.size(), 1) : to, pattern.value);
  if (pattern.kind == Pattern::Kind::Diagonal) {
    spread({to.data, to.type, std::min(to.rows, to.cols), 1, to.rowStride + to.colStride, 0}, pattern.diagonal);
  }
}

void gather(const View& to, const View& from, const Picks& picks) {
  withScalarType(to.type, [&]<class T>() {
    forEachElement(
        to, [&](Index i, Index j) { to.at<T>(i, j) = from.at<T>(picked(picks.rows, i), picked(picks.cols, j)); });
  });
}

void scatter(const View& to, const View& from, const Picks& picks) {
  withScalarType(to.type, [&]<class T>() {
    forEachElement(from, [&](Index i, Index j) {
      const Index row = picked(picks.rows, i);
      const Index col = picked(picks.cols, j);
      if (row >= 0 && col >= 0) to.at<T>(row, col) = from.at<T>(i, j);
    });
  });
}

void mirrorLower(const View& matrix) {
  View adjoint = matrix.transposed();
  adjoint.conjugate = isComplexType(matrix.type);
  parallelFor(
      divideUp(matrix.cols, transposeWidth),
      [&](Index strip, int /*worker*/) {
        const Index first = strip * transposeWidth;
        const Index width = std::min(transposeWidth, matrix.cols - first);
        const auto mirror = [&](const Window& w) {
          if (w.rows > 0) copy(part(matrix, w), part(adjoint, w));
        };
        mirror(Window::block(0, first, first, width));
        for (Index j = 1; j < width; ++j) mirror(Window::block(first, first + j, j, 1));
      },
      matrix.size() > 4 * taskElements ? hostThreads() : 1);
}

}  // namespace lazuli::detail::host
