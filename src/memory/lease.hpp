#pragma once

#include "lazuli/core/operand.hpp"
#include "memory/residency.hpp"

namespace lazuli::detail {

/// An operand with each element once: a broadcast is one row or column.
Operand distinctElements(const Operand& operand);

Request requestFor(const Operand& operand, Side side, Access access, Hold hold = Hold::Loose);

/// Declared access to an operand on one side, for the length of a scope. Every access goes through one, but for those
/// that a storage's gates let by.
class Lease {
 public:
  Lease(const Operand& operand, Side side, Access access, Hold hold = Hold::Loose);
  ~Lease();

  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  const View& view() const { return view_; }

  /// Completes a write. A lease that ends without it leaves an overwritten matrix as it was, where it can.
  void commit();

 private:
  void stage();
  View homeView() const;

  Operand window_;
  Request request_;
  Residency::Grant grant_{};
  Residency* residency_ = nullptr;
  Scratch staged_;
  View view_;
  bool committed_ = false;
};

}  // namespace lazuli::detail
