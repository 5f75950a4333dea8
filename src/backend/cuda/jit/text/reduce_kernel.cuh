#pragma once

// Follows the generated `Arguments`, `Loaded`, `load`, `compute`, `Reducer`, `everything` and `batch`. States are
// merged in an order that the geometry alone decides, so a result repeats bit for bit.

namespace lazuli_portable {

using State = Reducer::State;

/// The threads of a block that share one result. Lane k is `k * spacing` threads after lane 0.
struct Team {
  int lanes;
  int lane;  ///< `lanes` for a thread that is in no team.
  int spacing;
};

/// Gives lane 0 the merge of its team's states. All of the block must call it.
inline State mergeTeam(State state, const Team& team) {
  __shared__ State shared[blockThreads];
#pragma unroll 1
  for (int left = team.lanes; left > 1;) {
    const int kept = (left + 1) / 2;
    if (team.lane >= kept && team.lane < left) shared[threadIdx.x] = state;
    __syncthreads();
    if (team.lane + kept < left) state = Reducer::merge(state, shared[threadIdx.x + kept * team.spacing]);
    left = kept;
  }
  return state;
}

/// Publishes one of `shares` parts of a result. The block that arrives last merges them all.
inline void deliver(const Arguments& a, State state, const Team& team, Index result, Index results, Index group,
                    Index share, Index shares) {
  __shared__ bool last;
  State* partials = static_cast<State*>(a.geometry.partials);
  const bool leads = team.lane == 0 && result < results;
#pragma unroll 1
  for (bool whole = shares == 1;; whole = true) {
    if (team.lanes > 1) __syncthreads();  // the previous merge has been read
    state = mergeTeam(state, team);
    if (whole) break;
    if (leads) partials[share * results + result] = state;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) last = atomicInc(a.geometry.arrivals + group, unsigned(shares - 1)) == unsigned(shares - 1);
    __syncthreads();
    if (!last) return;
    __threadfence();
    state = Reducer::start();
#pragma unroll 8
    for (Index k = team.lane; k < shares && result < results; k += team.lanes)
      state = Reducer::merge(state, partials[k * results + result]);
  }
  if (leads)
    static_cast<Reducer::Result*>(a.result.data)[result * a.result.rowStride] =
        Reducer::finish(state, a.geometry.length);
}

/// Merges rows `first`, `first + step` and so on, below `end`, of one column.
inline State foldColumn(const Arguments& a, State state, Index col, Index first, Index step, Index end) {
#pragma unroll 1
  for (Index row = first; row < end; row += batch * step) {
    Loaded loaded[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) loaded[k] = load(a, {row + k * step < end ? row + k * step : row, col});
    asm volatile("" ::: "memory");  // keeps the loads together, ahead of their conditions
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      const Index number = (row + k * step) * a.geometry.numberDown + col * a.geometry.numberAcross;
      if (row + k * step < end) state = Reducer::merge(state, Reducer::of(compute(a, loaded[k]), number));
    }
  }
  return state;
}

extern "C" __global__ __launch_bounds__(blockThreads) void kernel(const __grid_constant__ Arguments a) {
  const ReduceGeometry& g = a.geometry;
  const int thread = threadIdx.x;
  const int lanes = g.lanes;
  const int width = g.width;
  const bool idle = thread >= lanes * width;
  const int lane = g.lanesAdjacent ? thread % lanes : thread / width;
  const Team team{lanes, idle ? lanes : lane, g.lanesAdjacent ? 1 : width};
  const int place = g.lanesAdjacent ? thread / lanes : thread % width;

  State state = Reducer::start();
#pragma unroll 1
  for (Index item = blockIdx.x; item < g.groups * g.segments; item += gridDim.x) {
    const Index segment = g.segments == 1 ? 0 : unsigned(item) / unsigned(g.groups);
    const Index group = item - segment * g.groups;
    const Index col = idle ? g.cols : group * width + place;
    const Index first = segment * g.segmentRows;
    if (col < g.cols)
      state = foldColumn(a, state, col, first + team.lane, lanes, smaller(first + g.segmentRows, g.rows));
    if constexpr (!everything) {
      deliver(a, state, team, col, g.cols, group, segment, g.segments);
      state = Reducer::start();
    }
  }
  if constexpr (everything) deliver(a, state, {blockThreads, thread, 1}, 0, 1, 0, blockIdx.x, gridDim.x);
}

}  // namespace lazuli_portable
