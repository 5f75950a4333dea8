#include "dispatch/decomposition_steps.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "backend/host/pivoting.hpp"
#include "dispatch/packed.hpp"
#include "dispatch/step.hpp"
#include "dispatch/temporary.hpp"

namespace lazuli::detail::steps {
namespace {

/// LAPACK's info, which stays where it was computed until it is asked for.
class Status {
 public:
  const Operand& operand() const { return word_.operand(); }
  Use use() const { return {operand(), Access::Overwrite}; }
  static std::int32_t* in(const View& view) { return static_cast<std::int32_t*>(view.data); }

  bool succeeded() const {
    std::int32_t info = 0;
    readElements(operand(), &info);
    return info == 0;
  }

  void doubtUnlessHost(const Backend& backend) { doubtful_ = &backend != &hostBackend(); }

  Outcome outcome() const {
    if (!succeeded()) return Outcome::Failed;
    return doubtful_ ? Outcome::Unverified : Outcome::Sound;
  }

 private:
  Temporary word_{ScalarType::Int32, 1, 1};
  bool doubtful_ = false;
};

/// A routine that takes as long as `products` products of the matrix with a square of its lesser size, and as long as
/// `columns` of an LU's columns for each of its own.
Work workOn(const Operand& matrix, double products, double columns, Where where = Where::Anywhere) {
  const auto order = static_cast<double>(std::min(matrix.rows, matrix.cols));
  return {.flops = productFlops(matrix.type, products * static_cast<double>(matrix.size()) * order),
          .columns = columns * order,
          .hostOnly = where == Where::OnHost};
}

Index* startOrder(const View& column) {
  auto* order = static_cast<Index*>(column.data);
  std::iota(order, order + column.rows, 0);
  return order;
}

}  // namespace

void mirrorLower(const Operand& matrix) {
  const Use use{matrix, Access::Write};
  run({"mirror", {&use, 1}, {}}, [](Backend& backend, std::span<const View> views) { backend.mirrorLower(views[0]); });
}

bool factorCholesky(const Operand& matrix) {
  const Status status;
  detail::factorCholesky(matrix, status.operand());
  return status.succeeded();
}

bool factorPivotedLdlt(const Operand& matrix, const Operand& order) {
  bool succeeded = true;
  const std::array uses{Use{matrix, Access::Write}, Use{order, Access::Overwrite}};
  run({"LDLT of a matrix that is not definite, which has no device routine", uses, {.hostOnly = true}},
      [&](Backend& /*backend*/, std::span<const View> views) {
        succeeded = host::factorPivotedLdlt(views[0], startOrder(views[1]));
      });
  return succeeded;
}

void factorFullPivLu(const Operand& matrix, const Operand& rowOrder, const Operand& colOrder) {
  const std::array uses{Use{matrix, Access::Write}, Use{rowOrder, Access::Overwrite}, Use{colOrder, Access::Overwrite}};
  run({"LU with full pivoting, which has no device routine", uses, {.hostOnly = true}},
      [](Backend& /*backend*/, std::span<const View> views) {
        host::factorFullPivLu(views[0], startOrder(views[1]), startOrder(views[2]));
      });
}

void factorQr(const Operand& matrix, const Operand& tau) {
  const std::array uses{Use{matrix, Access::Write}, Use{tau, Access::Overwrite}};
  run({"QR", uses, workOn(matrix, 4, 3)},
      [](Backend& backend, std::span<const View> views) { backend.factorQr(views[0], views[1]); });
}

void factorPivotedQr(const Operand& matrix, const Operand& tau, const Operand& order) {
  const std::array uses{Use{matrix, Access::Write}, Use{tau, Access::Overwrite}, Use{order, Access::Overwrite}};
  run({"QR with column pivoting", uses, workOn(matrix, 20, 10)}, [](Backend& backend, std::span<const View> views) {
    backend.factorPivotedQr(views[0], views[1], static_cast<Index*>(views[2].data));
  });
}

void applyReflectors(const Operand& vectors, const Operand& tau, bool adjoint, const Operand& b) {
  const Work work{.flops = productFlops(b.type, 2 * static_cast<double>(vectors.size()) * static_cast<double>(b.cols)),
                  .columns = static_cast<double>(vectors.cols) / 2};
  const std::array uses{Use{vectors, Access::Read}, Use{tau, Access::Read}, Use{b, Access::Write}};
  run({"product with Q", uses, work}, [&](Backend& backend, std::span<const View> views) {
    const Packed target(backend, views[2], isPlainColumnMajor(views[2]));
    backend.applyReflectors(views[0], views[1], adjoint, target.view());
    target.writeBack();
  });
}

Outcome selfAdjointEigen(const Operand& matrix, const Operand& values, bool withVectors, Where where) {
  Status status;
  const std::array uses{Use{matrix, Access::Write}, Use{values, Access::Overwrite}, status.use()};
  run({"self-adjoint eigenvalues", uses, workOn(matrix, withVectors ? 30 : 15, 10, where)},
      [&](Backend& backend, std::span<const View> views) {
        backend.selfAdjointEigen(views[0], views[1], withVectors, Status::in(views[2]));
        if (withVectors) status.doubtUnlessHost(backend);
      });
  return status.outcome();
}

Outcome generalEigen(const Operand& matrix, const Operand& values, const Operand& vectors, Where where) {
  Status status;
  const std::array uses{Use{matrix, Access::Read}, Use{values, Access::Overwrite}, Use{vectors, Access::Overwrite},
                        status.use()};
  run({"eigenvalues", uses, workOn(matrix, 150, 200, where)}, [&](Backend& backend, std::span<const View> views) {
    const Packed copy(backend, views[0], false);
    backend.generalEigen(copy.view(), views[1], views[2], Status::in(views[3]));
    if (vectors.size() > 0) status.doubtUnlessHost(backend);
  });
  return status.outcome();
}

Outcome singularValues(const Operand& matrix, const Operand& values, const Operand& u, const Operand& vAdjoint,
                       SvdMethod method, Where where) {
  Status status;
  const std::array uses{Use{matrix, Access::Read}, Use{values, Access::Overwrite}, Use{u, Access::Overwrite},
                        Use{vAdjoint, Access::Overwrite}, status.use()};
  run({"SVD", uses, workOn(matrix, u.size() > 0 ? 70 : 35, 30, where)},
      [&](Backend& backend, std::span<const View> views) {
        const Packed copy(backend, views[0], false);
        backend.singularValues({copy.view(), views[1], views[2], views[3], Status::in(views[4])}, method);
        if (u.size() > 0) status.doubtUnlessHost(backend);
      });
  return status.outcome();
}

}  // namespace lazuli::detail::steps
