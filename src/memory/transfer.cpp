#include "memory/transfer.hpp"

#include "backend/registry.hpp"
#include "memory/counters.hpp"

namespace lazuli::detail {
namespace {

void copyOn(Side side, const View& to, const View& from) {
  backendOn(side).copy(to, from);
  countKernel(side);
}

/// The view itself if it is gapless, and otherwise room for a gapless copy.
View gapless(Side side, const View& view, Scratch& room) {
  if (view.isFlat()) return view;
  room = Scratch(backendOn(side), view.bytes());
  return View::columnMajor(room.get(), view.type, view.rows, view.cols);
}

}  // namespace

void transfer(Side toSide, View to, Side fromSide, View from) {
  from.conjugate = false;
  if (toSide == fromSide) return copyOn(toSide, to, from);
  orientForCopy(to, from);
  Scratch sentRoom;
  Scratch receivedRoom;
  const View sent = gapless(fromSide, from, sentRoom);
  const View received = gapless(toSide, to, receivedRoom);
  if (sent.data != from.data) copyOn(fromSide, sent, from);
  if (toSide == Side::Device) {
    device().upload(received.data, sent.data, sent.bytes());
  } else {
    device().download(received.data, sent.data, sent.bytes());
  }
  countTransfer(toSide, sent.bytes());
  if (received.data != to.data) copyOn(toSide, to, received);
}

}  // namespace lazuli::detail
