#include "backend/cuda/runtime/transfers.hpp"

#include <algorithm>
#include <cstring>

#include "support/numbers.hpp"
#include "support/thread_pool.hpp"

namespace lazuli::detail::cuda {
namespace {

constexpr Index slotBytes = Index{2} << 20;
constexpr Index leastPieceBytes = Index{256} << 10;

/// The driver copies this much into the stream's own commands, and does not wait.
constexpr Index directUploadBytes = Index{64} << 10;

}  // namespace

template <class Move>
void Transfers::forEachPiece(Index bytes, const Move& move) {
  const Index piece = std::clamp(roundUp(bytes / (Index{2} * workers), 4096), leastPieceBytes, slotBytes);
  const auto movePiece = [&](Index index, int number) {
    if (number > 0) check(cudaSetDevice(device_), "choosing the GPU");
    Worker& worker = workers_.at(asSize(number));
    worker.second = !worker.second;
    Slot& slot = worker.slots.at(worker.second ? 1 : 0);
    if (!slot.memory) slot = {makePinnedMemory(slotBytes), makeEvent()};  // pinning is slow, so only what is needed
    check(cudaEventSynchronize(slot.idle.get()), "waiting for a transfer");
    move(slot, index * piece, asSize(std::min(piece, bytes - index * piece)));
  };
  parallelFor(divideUp(bytes, piece), movePiece, workers);
}

void Transfers::upload(std::byte* to, const std::byte* from, Index bytes) {
  // From memory that the user has pinned, a direct copy would return too early.
  cudaPointerAttributes source{};
  if (bytes <= directUploadBytes && cudaPointerGetAttributes(&source, from) == cudaSuccess &&
      source.type == cudaMemoryTypeUnregistered) {
    check(cudaMemcpyAsync(to, from, asSize(bytes), cudaMemcpyHostToDevice, stream_), "uploading");
    return;
  }
  forEachPiece(bytes, [&](const Slot& slot, Index offset, std::size_t count) {
    std::memcpy(slot.memory.get(), from + offset, count);
    check(cudaMemcpyAsync(to + offset, slot.memory.get(), count, cudaMemcpyHostToDevice, stream_), "uploading");
    check(cudaEventRecord(slot.idle.get(), stream_), "uploading");
  });
}

void Transfers::download(std::byte* to, const std::byte* from, Index bytes) {
  forEachPiece(bytes, [&](const Slot& slot, Index offset, std::size_t count) {
    check(cudaMemcpyAsync(slot.memory.get(), from + offset, count, cudaMemcpyDeviceToHost, stream_), "downloading");
    if (bytes <= leastPieceBytes) {
      check(cudaStreamSynchronize(stream_), "downloading");
    } else {
      check(cudaEventRecord(slot.idle.get(), stream_), "downloading");
      check(cudaEventSynchronize(slot.idle.get()), "downloading");
    }
    std::memcpy(to + offset, slot.memory.get(), count);
  });
}

}  // namespace lazuli::detail::cuda
