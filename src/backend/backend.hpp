#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "backend/blas_form.hpp"
#include "backend/decompositions.hpp"
#include "backend/formula.hpp"
#include "backend/lu.hpp"
#include "backend/rates.hpp"
#include "backend/view.hpp"
#include "lazuli/core/pattern.hpp"
#include "lazuli/runtime/devices.hpp"

namespace lazuli::detail {

/// Row and column numbers in a backend's memory. Null stands for all of them, and a negative number for none.
struct Picks {
  const Index* rows;
  const Index* cols;
};

/// The routines of one side, on views of its own memory. None is empty, and no destination overlaps a source unless
/// the two coincide in an element-wise routine. A device queues the work in order and returns. Safe on any thread.
class Backend : public Decompositions {
 public:
  virtual ~Backend() = default;

  /// Throws MemoryError.
  virtual void* allocate(Index bytes) = 0;
  virtual void free(void* memory) noexcept = 0;

  virtual void fill(const View& to, const Pattern& pattern) = 0;
  /// Conjugates if `from` says so.
  virtual void copy(const View& to, const View& from) = 0;
  virtual void gather(const View& to, const View& from, const Picks& picks) = 0;
  virtual void scatter(const View& to, const View& from, const Picks& picks) = 0;
  /// The strict upper triangle becomes the adjoint of the lower one.
  virtual void mirrorLower(const View& matrix) = 0;

  virtual void assign(View to, Formula& formula, StoreTile store) = 0;
  /// `each` is Everything or EachColumn, and `to` a column.
  virtual void reduce(const View& to, Formula& formula, Reduce each, const Reduction& reduction) = 0;

  // These take views as blas_form.hpp describes them.
  virtual void multiply(const Gemm& product) = 0;
  virtual void multiplySelfAdjoint(const Gemm& product, Triangle triangle) = 0;
  virtual void multiplyTriangular(Number alpha, const View& matrix, Triangle triangle, const View& b) = 0;
  virtual void solveTriangular(const View& matrix, Triangle triangle, const View& b) = 0;
  virtual void updateRank(const RankUpdate& update) = 0;

  virtual LuLayout luLayout(ScalarType type, Index n) = 0;
  virtual void factorLu(const LuProblem& problem) = 0;
  /// Where each row came from, after n swaps.
  virtual void orderRows(Index* order, const std::int32_t* swaps, Index n) = 0;
  /// In place, on the lower triangle of a column-major matrix. `status` is LAPACK's info.
  virtual void factorCholesky(const View& matrix, std::int32_t* status) = 0;
};

/// A backend whose memory the host cannot touch.
class Device : public Backend {
 public:
  /// For a result that is about to be downloaded, which a device may have written straight to the host.
  virtual void* allocateResult(Index bytes) { return allocate(bytes); }

  /// Returns once `from` may be changed.
  virtual void upload(void* to, const void* from, Index bytes) = 0;
  /// Returns once `to` holds the result of all earlier work.
  virtual void download(void* to, const void* from, Index bytes) = 0;
  virtual void synchronize() = 0;
  virtual void* stream() = 0;
  virtual Rates rates() const = 0;
};

/// What a device module's one entry point gives. Both functions throw DeviceError with the reason.
struct DeviceModule {
  const char* version;
  std::vector<DeviceInfo> (*list)();
  std::unique_ptr<Device> (*start)();
};

LAZULI_API Backend& hostBackend();

/// For device modules to report a run-time compilation.
LAZULI_API void countCompilation();

/// Memory of one backend for the length of a scope. On a device, queued work may go on using it afterwards.
class Scratch {
 public:
  Scratch() = default;
  Scratch(Backend& backend, Index bytes) : memory_(backend.allocate(bytes), Free{&backend}) {}
  Scratch(Backend& backend, void* allocated) : memory_(allocated, Free{&backend}) {}

  void* get() const { return memory_.get(); }

 private:
  struct Free {
    Backend* backend;
    void operator()(void* memory) const { backend->free(memory); }
  };
  std::unique_ptr<void, Free> memory_;
};

}  // namespace lazuli::detail
