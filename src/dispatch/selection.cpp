#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <unordered_set>

#include "dispatch/step.hpp"
#include "dispatch/temporary.hpp"
#include "lazuli/expr/statements.hpp"
#include "memory/lease.hpp"
#include "support/numbers.hpp"

// Rows and columns picked by lists.

namespace lazuli::detail {
namespace {

Picks picksOf(std::span<const View> views) {
  const auto list = [](const View& view) { return view.size() > 0 ? static_cast<const Index*>(view.data) : nullptr; };
  return {list(views[1]), list(views[2])};
}

template <class Write>
void writeOnHost(const Operand& list, const Write& write) {
  if (withinInlineLimit(list.rows) && list.writable()) return write(reinterpret_cast<Index*>(list.host()));
  Lease lease(list, Side::Host, Access::Overwrite);
  write(static_cast<Index*>(lease.view().data));
  lease.commit();
}

/// The list with all but the last of equal numbers made negative, so that elements can be written in any order.
Operand withoutRepeats(const Operand& list, Temporary& holder) {
  if (list.rows < 2) return list;
  // Lists are made on the host and never change, so they are always readable there.
  const std::span numbers(reinterpret_cast<const Index*>(list.host()), asSize(list.rows));
  if (std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end()) return list;
  holder = Temporary(list);
  writeOnHost(holder.operand(), [&](Index* kept) {
    std::unordered_set<Index> seen;
    for (std::size_t k = numbers.size(); k-- > 0;) kept[k] = seen.insert(numbers[k]).second ? numbers[k] : -1;
  });
  return holder.operand();
}

}  // namespace

StorageOwner makeIndexList(Index count, Index extent, FunctionRef<void(Index*)> fill) {
  StorageOwner owner(count, 1, sizeof(Index));
  if (count == 0) return owner;
  writeOnHost({owner.get(), nullptr, 0, count, 1, 1, count, ScalarType::Int64}, [&](Index* numbers) {
    fill(numbers);
    for (const Index number : std::span(numbers, asSize(count))) {
      if (number < 0 || number >= extent) {
        throw ShapeError("list of indices: " + std::to_string(number) + " is not inside a size of " +
                         std::to_string(extent));
      }
    }
  });
  return owner;
}

void gatherOperand(const Operand& to, const Operand& from, const Selection& selection) {
  if (to.size() == 0) return;
  writeSafely(to, overlap(to, from), [&](const Operand& target) {
    const std::array uses{Use{from, Access::Read}, Use{selection.rows, Access::Read}, Use{selection.cols, Access::Read},
                          Use{target, Access::Overwrite}};
    run({"gather", uses, {.touched = target.size()}},
        [](Backend& backend, std::span<const View> views) { backend.gather(views[3], views[0], picksOf(views)); });
  });
}

void scatterOperand(const Operand& to, const Operand& from, const Selection& selection) {
  if (from.size() == 0) return;
  std::array<Temporary, 3> holders;
  const std::array uses{Use{copiedIf(overlap(to, from), from, holders[0]), Access::Read},
                        Use{withoutRepeats(selection.rows, holders[1]), Access::Read},
                        Use{withoutRepeats(selection.cols, holders[2]), Access::Read}, Use{to, Access::Write}};
  run({"scatter", uses, {.touched = from.size()}},
      [](Backend& backend, std::span<const View> views) { backend.scatter(views[3], views[0], picksOf(views)); });
}

}  // namespace lazuli::detail
