#include <cstdlib>
#include <string>

#include "backend/backend.hpp"
#include "backend/host/blas.hpp"
#include "backend/host/decompositions.hpp"
#include "backend/host/elementwise.hpp"
#include "backend/host/factorisations.hpp"
#include "backend/host/movement.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

class HostBackend final : public Backend {
 public:
  void* allocate(Index bytes) override {
    void* memory = std::malloc(asSize(bytes));
    if (memory == nullptr)
      throw MemoryError("allocating " + std::to_string(bytes) + " bytes on the host: out of memory");
    return memory;
  }
  void free(void* memory) noexcept override { std::free(memory); }

  void fill(const View& to, const Pattern& pattern) override { host::fill(to, pattern); }
  void copy(const View& to, const View& from) override { host::copy(to, from); }
  void gather(const View& to, const View& from, const Picks& picks) override { host::gather(to, from, picks); }
  void scatter(const View& to, const View& from, const Picks& picks) override { host::scatter(to, from, picks); }
  void mirrorLower(const View& matrix) override { host::mirrorLower(matrix); }

  void assign(View to, Formula& formula, StoreTile store) override { host::assign(to, formula, store); }
  void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) override {
    host::reduce(to, formula, each, reduction);
  }

  void multiply(const Gemm& product) override { host::multiply(product); }
  void multiplySelfAdjoint(const Gemm& product, Triangle triangle) override {
    host::multiplySelfAdjoint(product, triangle);
  }
  void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b) override {
    host::multiplyTriangular(alpha, matrix, triangle, b);
  }
  void solveTriangular(const View& matrix, Triangle triangle, const View& b) override {
    host::solveTriangular(matrix, triangle, b);
  }
  void updateRank(const RankUpdate& update) override { host::updateRank(update); }

  LuLayout luLayout(ScalarType /*type*/, Index n) override { return {n * n, 1, n}; }
  void factorLu(const LuProblem& problem) override { host::factorLu(problem); }
  void orderRows(Index* order, const std::int32_t* swaps, Index n) override { host::orderRows(order, swaps, n); }
  void factorCholesky(const View& matrix, std::int32_t* status) override { host::factorCholesky(matrix, status); }

  void factorQr(const View& matrix, const View& tau) override { host::factorQr(matrix, tau); }
  void factorPivotedQr(const View& matrix, const View& tau, Index* order) override {
    host::factorPivotedQr(matrix, tau, order);
  }
  void applyReflectors(const View& vectors, const View& tau, bool adjoint, const View& b) override {
    host::applyReflectors(vectors, tau, adjoint, b);
  }
  void selfAdjointEigen(const View& matrix, const View& values, bool withVectors, std::int32_t* status) override {
    host::selfAdjointEigen(matrix, values, withVectors, status);
  }
  void generalEigen(const View& matrix, const View& values, const View& vectors, std::int32_t* status) override {
    host::generalEigen(matrix, values, vectors, status);
  }
  void singularValues(const SvdProblem& problem, SvdMethod method) override { host::singularValues(problem, method); }
};

}  // namespace

Backend& hostBackend() {
  static Backend* const backend = new HostBackend;  // outlives global matrices
  return *backend;
}

}  // namespace lazuli::detail
