#pragma once

#include <algorithm>

#include "lazuli/portable/index_map.hpp"
#include "support/numbers.hpp"
#include "support/thread_pool.hpp"

namespace lazuli::detail::host {

using lazuli_portable::Window;

/// Elements of cheap work that are worth a thread's attention: about 20 us.
inline constexpr Index taskElements = Index{1} << 15;

/// A rectangle cut into blocks of at most `height` x `width`, which are numbered down the columns.
struct Grid {
  Window area;
  Index height;
  Index width;

  /// Blocks of about `elements`, as tall as a width of `leastWidth` allows.
  static Grid of(const Window& area, Index elements, Index leastWidth = 1) {
    const Index tallest = std::max<Index>(elements / std::min(leastWidth, area.cols), 1);
    const Index height = std::min(area.rows, tallest);
    return {area, height, std::max<Index>(elements / height, 1)};
  }

  Index down() const { return area.rows <= height ? 1 : divideUp(area.rows, height); }
  Index across() const { return area.cols <= width ? 1 : divideUp(area.cols, width); }
  Index count() const { return down() * across(); }

  /// As many blocks, of nearly equal sizes. Their heights stay multiples of any vector's length.
  Grid evened() const {
    return {area, std::min(height, roundUp(divideUp(area.rows, down()), 64)), divideUp(area.cols, across())};
  }

  Window block(Index row, Index col) const {
    return Window::block(area.origin.row + row * height, area.origin.col + col * width,
                         std::min(height, area.rows - row * height), std::min(width, area.cols - col * width));
  }

  template <class Function>
  void forEach(const Function& function) const {
    const Index rows = down();
    const Index cols = across();
    for (Index col = 0; col < cols; ++col) {
      for (Index row = 0; row < rows; ++row) function(block(row, col));
    }
  }

  template <class Function>
  void forEachInParallel(const Function& function) const {
    const Index rows = down();
    if (count() == 1) return function(area);
    parallelFor(count(), [&](Index task, int /*worker*/) { function(block(task % rows, task / rows)); });
  }
};

}  // namespace lazuli::detail::host
