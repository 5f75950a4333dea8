#pragma once

// Follows the generated `Arguments`, `Loaded`, `load`, `compute`, `Value`, `walk` and `batch`. It uses nothing that
// ordinary C++ lacks, so that tests can run it with no GPU.

namespace lazuli_portable {

/// {n % divisor, n / divisor}, by multiplication.
inline Position split(Index n, Index divisor, unsigned long reciprocal) {
  const Index quotient = Index(__umul64hi(n, reciprocal));
  const Index rest = n - quotient * divisor;
  return rest < divisor ? Position{rest, quotient} : Position{rest - divisor, quotient + 1};
}

/// This thread's k-th element. One beyond the edge is moved inside, so that every load can be issued at once.
inline bool locate(const AssignGeometry& g, int k, Position& p) {
  if constexpr (walk == Walk::Tiles || walk == Walk::Strips) {
    constexpr int lanes = lanesOf(walk);
    const Position tile = split(blockIdx.x, g.tilesDown, g.reciprocal);
    p = {(tile.row * batch + k) * lanes + threadIdx.x % lanes, tile.col * (blockThreads / lanes) + threadIdx.x / lanes};
  } else {
    const Index n = (Index(blockIdx.x) * batch + k) * blockThreads + threadIdx.x;
    p = walk == Walk::Flat ? Position{n, 0} : split(n, g.rows, g.reciprocal);
  }
  const bool inside = p.row < g.rows && p.col < g.cols;
  p = {p.row < g.rows ? p.row : 0, p.col < g.cols ? p.col : 0};
  return inside;
}

extern "C" __global__ __launch_bounds__(blockThreads) void kernel(const __grid_constant__ Arguments a) {
  Position at[batch];
  bool inside[batch];
  Loaded loaded[batch];
#pragma unroll
  for (int k = 0; k < batch; ++k) {
    inside[k] = locate(a.geometry, k, at[k]);
    loaded[k] = load(a, at[k]);
  }
#pragma unroll
  for (int k = 0; k < batch; ++k) {
    if (inside[k]) element<Value>(a.result, at[k]) = compute(a, loaded[k]);
  }
}

}  // namespace lazuli_portable
