#include "dispatch/blas_steps.hpp"

#include <array>

#include "backend/host/small_product.hpp"
#include "dispatch/packed.hpp"
#include "dispatch/step.hpp"
#include "dispatch/temporary.hpp"

namespace lazuli::detail {
namespace {

/// Below this order a rank-k update has too few tiles to fill a GPU, or gains less than mirroring it costs.
constexpr PerSide<Index> leastRankUpdateOrder{.host = 96, .device = 1536};
constexpr Index leastRankUpdateDepth = 128;

Access accessFor(Number beta) { return beta == 0.0 ? Access::Overwrite : Access::Write; }

Work productWork(const Operand& to, Index depth, double share = 1) {
  return {.flops = productFlops(to.type, share * static_cast<double>(to.size()) * static_cast<double>(depth)),
          .hostOnly = !isFieldType(to.type)};
}

void gemm(Backend& backend, const Gemm& product) {
  const Gemm p = product.oriented();
  const bool vector = p.c.cols == 1;
  const Packed a(backend, p.a, suitsBlas(p.a));
  const Packed b(backend, p.b, vector ? isPlainVector(p.b) : suitsBlas(p.b));
  const Packed c(backend, p.c, vector ? isPlainVector(p.c) : isPlainColumnMajor(p.c), p.beta != 0.0);
  backend.multiply({p.alpha, a.view(), b.view(), p.beta, c.view()});
  c.writeBack();
}

/// Takes views with any strides.
void syrk(Backend& backend, RankUpdate update) {
  if (!columnMajorLeading(update.c) && columnMajorLeading(update.c.transposed())) {
    update.c = update.c.transposed();  // which is its conjugate
    update.a.conjugate = isComplexType(update.a.type) && !update.a.conjugate;
    update.triangle = flipped(update.triangle);
  }
  const auto form = findBlasMatrix(update.a);
  const Packed a(backend, update.a, form && (form->op != BlasOp::Transpose || !isComplexType(update.a.type)));
  const Packed c(backend, update.c, isPlainColumnMajor(update.c));
  backend.updateRank({update.alpha, a.view(), update.beta, c.view(), update.triangle});
  c.writeBack();
}

bool isAdjointOf(const Operand& b, const Operand& a) {
  return b.coincides(a.transposed()) && (!isComplexType(a.type) || a.conjugate != b.conjugate);
}

void multiplyByAdjoint(Side side, const Operand& to, double alpha, const Operand& a) {
  const std::array uses{Use{a, Access::Read}, Use{to, Access::Overwrite}};
  runOn(side, {"rank-k update", uses, productWork(to, a.cols, 0.5)},
        [&](Backend& backend, std::span<const View> views) {
          syrk(backend, {alpha, views[0], 0, views[1], Triangle::Lower});
          backend.mirrorLower(views[1]);
        });
}

/// Runs `apply(backend, triangle, x)` in place on `to`, which starts as a copy of `b`.
template <class Apply>
void applyTriangle(const char* name, const Operand& to, const Operand& a, const Operand& b, Work work,
                   const Apply& apply) {
  const bool inPlace = b.coincides(to) && !b.conjugate;
  const std::array uses{Use{a, Access::Read}, Use{inPlace ? a : b, Access::Read},
                        Use{to, inPlace ? Access::Write : Access::Overwrite}};
  run({name, uses, work}, [&](Backend& backend, std::span<const View> views) {
    const Packed x(backend, views[2], suitsInPlace(views[2]), inPlace);
    const Packed triangle(backend, views[0], suitsAsTriangle(views[0], x.view()));
    if (!inPlace) backend.copy(x.view(), views[1]);
    apply(backend, triangle.view(), x.view());
    x.writeBack();
  });
}

}  // namespace

void multiplyGeneral(const Operand& to, Number alpha, const Operand& a, const Operand& b, Number beta) {
  const std::array uses{Use{a, Access::Read}, Use{b, Access::Read}, Use{to, accessFor(beta)}};
  const Step step{"product", uses, productWork(to, a.cols)};
  const auto body = [&](Backend& backend, std::span<const View> views) {
    const Gemm product{alpha, views[0], views[1], beta, views[2]};
    const bool small = &backend == &hostBackend() && host::suitsDirectProduct(to.type, to.rows, to.cols, a.cols);
    if (small) return host::multiplyDirectly(product);
    if (!isFieldType(to.type)) return host::multiplyInBlocks(product);
    gemm(backend, product);
  };
  const bool selfAdjoint = to.rows >= leastRankUpdateOrder.host && a.cols >= leastRankUpdateDepth &&
                           isFieldType(to.type) && beta == 0.0 && alpha.imag() == 0 && isAdjointOf(b, a);
  if (!selfAdjoint) return run(step, body);
  onBestSide(step, [&](Side side) {
    if (to.rows < leastRankUpdateOrder[side]) return runOn(side, step, body);
    multiplyByAdjoint(side, to, alpha.real(), a);
  });
}

void multiplySelfAdjoint(const Operand& to, Number alpha, const Operand& a, Triangle triangle, const Operand& b,
                         Number beta) {
  const std::array uses{Use{a, Access::Read}, Use{b, Access::Read}, Use{to, accessFor(beta)}};
  run({"self-adjoint product", uses, productWork(to, a.cols)}, [&](Backend& backend, std::span<const View> views) {
    // All three must lie in the order of the result. A self-adjoint matrix changes order by becoming its adjoint.
    const bool turned = to.cols > 1 && !columnMajorLeading(views[2]);
    const auto stored = [&](const View& view) { return turned ? view.transposed() : view; };
    View adjoint = views[0].transposed();
    adjoint.conjugate = isComplexType(to.type) && !adjoint.conjugate;
    const bool useAdjoint = isPlainColumnMajor(stored(adjoint));
    const View half = stored(useAdjoint ? adjoint : views[0]);
    const Packed s(backend, half, isPlainColumnMajor(half));
    const Packed x(backend, stored(views[1]), isPlainColumnMajor(stored(views[1])));
    const Packed c(backend, stored(views[2]), isPlainColumnMajor(stored(views[2])), beta != 0.0);
    backend.multiplySelfAdjoint({alpha, stored(s.view()), stored(x.view()), beta, stored(c.view())},
                                useAdjoint ? flipped(triangle) : triangle);
    c.writeBack();
  });
}

void multiplyTriangular(const Operand& to, Number alpha, const Operand& a, Triangle triangle, const Operand& b) {
  applyTriangle("triangular product", to, a, b, productWork(to, a.cols, 0.5),
                [&](Backend& backend, const View& matrix, const View& x) {
                  backend.multiplyTriangular(alpha, matrix, triangle, x);
                });
}

void solveTriangular(const Operand& x, const Operand& matrix, Triangle triangle, const Operand& b) {
  if (x.size() == 0) return;
  Work work = productWork(x, matrix.cols, 0.5);
  work.columns = static_cast<double>(matrix.cols) / 8;
  writeSafely(x, overlap(x, matrix) || (overlap(x, b) && !b.coincides(x)), [&](const Operand& to) {
    applyTriangle("triangular solve", to, matrix, b, work, [&](Backend& backend, const View& t, const View& target) {
      backend.solveTriangular(t, triangle, target);
    });
  });
}

void updateRank(const Operand& to, Triangle triangle, double alpha, const Operand& a) {
  if (to.size() == 0 || a.size() == 0) return;
  Temporary holder;
  const std::array uses{Use{copiedIf(overlap(to, a), a, holder), Access::Read}, Use{to, Access::Write}};
  run({"rank-k update", uses, productWork(to, a.cols, 0.5)},
      [&](Backend& backend, std::span<const View> views) { syrk(backend, {alpha, views[0], 1, views[1], triangle}); });
}

void factorCholesky(const Operand& matrix, const Operand& status) {
  if (matrix.size() == 0) return fillOperand(status, {Pattern::Kind::Constant, {}, {}});
  Work work = productWork(matrix, matrix.cols, 1.0 / 6);
  work.columns = static_cast<double>(matrix.cols) / 3;
  const std::array uses{Use{matrix, Access::Write}, Use{status, Access::Overwrite}};
  run({"Cholesky", uses, work}, [](Backend& backend, std::span<const View> views) {
    backend.factorCholesky(views[0], static_cast<std::int32_t*>(views[1].data));
  });
}

}  // namespace lazuli::detail
