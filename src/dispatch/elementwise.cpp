#include <algorithm>
#include <array>

#include "dispatch/narration.hpp"
#include "dispatch/step.hpp"
#include "dispatch/temporary.hpp"
#include "lazuli/expr/statements.hpp"
#include "memory/residency.hpp"
#include "support/numbers.hpp"
#include "support/small_array.hpp"

// Element-wise statements, copies and fills.

namespace lazuli::detail {
namespace {

std::span<const Operand> leavesOf(const Tree& tree) { return {tree.leaves, asSize(tree.program.counts.leaves)}; }

/// Whether writing `to`, element after element, could change a leaf before it is read.
bool isDisturbed(const Tree& tree, const Operand& to) {
  const Operand* leaf = tree.leaves;
  int openMaps = 0;
  for (const Node& node : std::span(tree.program.nodes, asSize(tree.program.counts.nodes))) {
    openMaps += (node.op == Op::Enter ? 1 : 0) - (node.op == Op::Leave ? 1 : 0);
    if (node.op != Op::Leaf && node.op != Op::Offset) continue;
    if (!(openMaps == 0 && leaf->coincides(to)) && overlap(*leaf, to)) return true;
    ++leaf;
  }
  return false;
}

/// Runs `body(backend, to, formula)` on the best side.
template <class Body>
void runTree(const char* name, const Operand& to, const Tree& tree, const Body& body) {
  const Counts& counts = tree.program.counts;
  SmallArray<Use> uses(asSize(counts.leaves + 1));
  for (const Operand& leaf : leavesOf(tree)) uses.add(Use{leaf, Access::Read});
  uses.add(Use{to, Access::Overwrite});
  const Work work{.additions = static_cast<double>(tree.rows * tree.cols) * (counts.cost + 1) *
                               (isComplexType(tree.program.type()) ? 4 : 1)};

  run({name, uses.span(), work}, [&](Backend& backend, std::span<const View> views) {
    SmallArray<Formula::Leaf> leaves(asSize(counts.leaves));
    SmallArray<Formula::Map, 4> maps(asSize(counts.maps));
    int map = Formula::noMap;
    for (const Node& node : std::span(tree.program.nodes, asSize(counts.nodes))) {
      if (node.op == Op::Leaf || node.op == Op::Offset) leaves.add(Formula::Leaf{views[leaves.size()], map});
      if (node.op == Op::Leave) map = maps[asSize(map)].outer;
      if (node.op == Op::Enter) {
        maps.add(Formula::Map{tree.maps[maps.size()], map});
        map = static_cast<int>(maps.size()) - 1;
      }
    }
    Formula formula{tree.program, leaves.span(), maps.span(), tree.scalars, tree.rows, tree.cols};
    body(backend, views.back(), formula);
  });
}

void runCopy(const Operand& to, const Operand& from) {
  const std::array uses{Use{from, Access::Read}, Use{to, Access::Overwrite}};
  run({"copy", uses, {}}, [](Backend& backend, std::span<const View> views) { backend.copy(views[1], views[0]); });
}

void copyOnHost(const char* name, const Operand& to, const Operand& from) {
  if (to.size() == 0) return;
  const std::array uses{Use{from, Access::Read}, Use{to, Access::Overwrite}};
  runOn(Side::Host, {name, uses, {}},
        [](Backend& backend, std::span<const View> views) { backend.copy(views[1], views[0]); });
}

Operand packedLike(const Operand& like, const void* elements) {
  return {nullptr,  static_cast<std::byte*>(const_cast<void*>(elements)), 0, like.rows, like.cols, 1, like.rows,
          like.type};
}

}  // namespace

void assignTree(const Operand& to, const Tree& tree, StoreTile store) {
  if (to.size() == 0) return;
  if (tree.program.counts.nodes == 1 && tree.program.counts.leaves == 1) return copyOperand(to, tree.leaves[0]);
  writeSafely(to, isDisturbed(tree, to), [&](const Operand& target) {
    runTree("element-wise", target, tree,
            [&](Backend& backend, const View& view, Formula& formula) { backend.assign(view, formula, store); });
  });
}

void reduceTree(const Operand& to, const Tree& tree, Reduce each, const Reduction& reduction) {
  if (to.size() == 0) return;
  if (tree.rows * tree.cols == 0) {
    alignas(ScalarSlot) std::array<std::byte, Reduction::maxStateBytes> state{};
    Pattern result{Pattern::Kind::Constant, {}, {}};
    reduction.start(state.data(), 1);
    reduction.finish(state.data(), 1, 0, result.value.bits.data(), 1);
    return fillOperand(to, result);
  }
  const bool disturbs = each != Reduce::Everything &&
                        std::ranges::any_of(leavesOf(tree), [&](const Operand& leaf) { return overlap(leaf, to); });
  writeSafely(to, disturbs, [&](const Operand& target) {
    runTree("reduction", target, tree, [&](Backend& backend, const View& view, Formula& formula) {
      if (each == Reduce::EachRow) formula.transpose();
      const Reduce turned = each == Reduce::Everything ? each : Reduce::EachColumn;
      backend.reduce(each == Reduce::EachColumn ? view.transposed() : view, formula, turned, reduction);
    });
  });
}

void copyOperand(const Operand& to, const Operand& from) {
  if (to.size() == 0 || (from.coincides(to) && !from.conjugate)) return;
  if (!overlap(to, from)) return runCopy(to, from);
  const Temporary saved(to);
  runCopy(saved.operand(), from);
  runCopy(to, saved.operand());
}

void readElements(const Operand& from, void* to) { copyOnHost("read", packedLike(from, to), from); }

void writeElements(const Operand& to, const void* from) { copyOnHost("write", to, packedLike(to, from)); }

void runUserFunction(const Operand& to, std::span<const Operand> sources, FunctionRef<void()> loop) {
  SmallArray<Use> uses(sources.size() + 1);
  for (const Operand& source : sources) uses.add(Use{source, Access::Read});
  uses.add(Use{to, Access::Overwrite});
  runOn(Side::Host, {"user's function", uses.span(), {}, Hold::InPlace},
        [&](Backend& /*backend*/, std::span<const View> /*views*/) { loop(); });
}

void fillOperand(const Operand& to, const Pattern& pattern) {
  if (to.size() == 0) return;
  if (to.storage != nullptr && !withinInlineLimit(to.size()) && Residency::of(*to.storage).defer(to, pattern)) {
    if (isNarrated()) narrateDeferral(to);
    return;
  }
  const Use use{to, Access::Overwrite};
  const Work work{.additions = pattern.kind == Pattern::Kind::Random ? 60.0 * static_cast<double>(to.size()) : 0};
  run({"fill", {&use, 1}, work},
      [&](Backend& backend, std::span<const View> views) { backend.fill(views[0], pattern); });
}

}  // namespace lazuli::detail
