#include <algorithm>
#include <cstdlib>

#include "backend/view.hpp"
#include "lazuli/core/operand.hpp"

namespace lazuli::detail {
namespace {

/// The bytes that an operand lies within, and its steps through them.
struct Footprint {
  Index first;
  Index end;
  Index elementBytes;
  Index downBytes;  ///< 0 where there is only one row.
  Index acrossBytes;
  Index rows;
  Index cols;

  Footprint(const Operand& operand, std::byte* memory)
      : elementBytes(sizeOf(operand.type)),
        downBytes(operand.rows > 1 ? std::abs(operand.rowStride) * elementBytes : 0),
        acrossBytes(operand.cols > 1 ? std::abs(operand.colStride) * elementBytes : 0),
        rows(operand.rows),
        cols(operand.cols) {
    const auto [low, high] = View{nullptr, operand.type, rows, cols, operand.rowStride, operand.colStride}.byteRange();
    const Index origin = reinterpret_cast<Index>(memory) + operand.offset * elementBytes;
    first = origin + low;
    end = origin + high;
  }

  /// How far the elements reach from `first`, when addresses are taken modulo `period`.
  Index reach(Index period) const {
    const auto part = [&](Index step, Index count) { return step == period ? 0 : step * (count - 1); };
    return part(downBytes, rows) + part(acrossBytes, cols) + elementBytes;
  }
};

}  // namespace

bool elementsOverlap(const Operand& a, const Operand& b) {
  if (a.size() == 0 || b.size() == 0) return false;
  const auto memoryOf = [&](const Operand& x) -> std::byte* {
    if (x.storage == nullptr) return x.unmanaged;
    return a.storage != b.storage && x.storage->readable() ? x.storage->host() : nullptr;
  };
  const Footprint x(a, memoryOf(a));
  const Footprint y(b, memoryOf(b));
  if (x.end <= y.first || y.end <= x.first) return false;

  // Rows, or blocks side by side, interleave without meeting: modulo the column stride they are separate intervals.
  const Index period = std::max({x.downBytes, x.acrossBytes, y.downBytes, y.acrossBytes});
  if (period == 0) return true;
  const Index gap = ((y.first - x.first) % period + period) % period;
  return gap < x.reach(period) || gap + y.reach(period) > period;
}

}  // namespace lazuli::detail
