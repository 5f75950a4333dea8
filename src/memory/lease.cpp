#include "memory/lease.hpp"

#include "memory/transfer.hpp"

namespace lazuli::detail {

Operand distinctElements(const Operand& operand) {
  Operand distinct = operand;
  if (distinct.rowStride == 0) distinct.rows = std::min<Index>(distinct.rows, 1);
  if (distinct.colStride == 0) distinct.cols = std::min<Index>(distinct.cols, 1);
  return distinct;
}

Request requestFor(const Operand& operand, Side side, Access access, Hold hold) {
  return {side, access, distinctElements(operand).size() * sizeOf(operand.type), hold};
}

Lease::Lease(const Operand& operand, Side side, Access access, Hold hold)
    : window_(distinctElements(operand)), request_(requestFor(operand, side, access, hold)) {
  if (operand.size() == 0) {
    view_ = {nullptr, operand.type, operand.rows, operand.cols};
    return;
  }
  if (operand.storage != nullptr) {
    grant_ = Residency::of(*operand.storage).acquire(request_, window_);
    residency_ = &Residency::of(*operand.storage);
  } else {
    grant_.route = side == Side::Host ? Route::InPlace : Route::Stage;
  }
  if (grant_.route != Route::Stage) {
    view_ = viewOf(operand, residency_ != nullptr ? residency_->buffer(side) : operand.unmanaged);
    return;
  }
  stage();  // a staged grant holds nothing that a throw would have to release
  view_.rowStride *= window_.rows == operand.rows ? 1 : 0;
  view_.colStride *= window_.cols == operand.cols ? 1 : 0;
  view_.rows = operand.rows;
  view_.cols = operand.cols;
}

Lease::~Lease() {
  if (residency_ != nullptr) residency_->release(request_, grant_, window_, committed_);
}

void Lease::commit() {
  if (!request_.writes() || window_.size() == 0) return;
  const View written = view_.block(0, 0, window_.rows, window_.cols);
  if (residency_ != nullptr) {
    residency_->commit(request_, grant_, window_, written);
  } else if (grant_.route == Route::Stage) {
    transfer(Side::Host, homeView(), request_.side, written);
  }
  committed_ = true;
}

View Lease::homeView() const {
  return viewOf(window_, residency_ != nullptr ? residency_->buffer(opposite(request_.side)) : window_.unmanaged);
}

/// The copy keeps the window's order, so that staging never transposes.
void Lease::stage() {
  const View home = homeView();
  const bool result = request_.side == Side::Device && !request_.reads() && request_.hold == Hold::Loose;
  staged_ = result ? Scratch(device(), device().allocateResult(request_.bytes))
                   : Scratch(backendOn(request_.side), request_.bytes);
  view_ = home.runsAcross() ? View::columnMajor(staged_.get(), home.type, home.cols, home.rows).transposed()
                            : View::columnMajor(staged_.get(), home.type, home.rows, home.cols);
  if (request_.reads()) transfer(request_.side, view_, opposite(request_.side), home);
  view_.conjugate = home.conjugate;
}

}  // namespace lazuli::detail
