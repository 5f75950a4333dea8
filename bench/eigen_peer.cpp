#include <memory>

#include "workspace.hpp"

namespace lazuli::bench {

template <class T>
Trial eigenTrial(const Operation& operation, const OurWorkspace<T>& ours) {
  const auto theirs = std::make_shared<EigenWorkspace<T>>();
  theirs->a = ours.a.toEigen();
  theirs->b = ours.b.toEigen();
  theirs->c = ours.c.toEigen();
  theirs->t = ours.t.toEigen();
  theirs->v = ours.v.toEigen();
  theirs->r = ours.r.toEigen();
  theirs->out.setZero(ours.out.rows(), ours.out.cols());
  theirs->m = ours.m;
  theirs->n = ours.n;
  return {theirs->loopOf(operation), {}, [theirs] { return theirs->digest(); }};
}

template Trial eigenTrial(const Operation&, const OurWorkspace<float>&);
template Trial eigenTrial(const Operation&, const OurWorkspace<double>&);
template Trial eigenTrial(const Operation&, const OurWorkspace<std::complex<float>>&);
template Trial eigenTrial(const Operation&, const OurWorkspace<std::complex<double>>&);

}  // namespace lazuli::bench
