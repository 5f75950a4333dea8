#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/testing.hpp"

// The matrices on which every solver is judged. They are held in the widest type, with values that fit the one under
// test, so that the code that makes and judges them is compiled once.

namespace lazuli::test {

using Dense = MatrixXcd;

struct Precision {
  bool complex;
  bool single;

  template <class T>
  static Precision of() {
    return {detail::isComplex<T>, std::is_same_v<detail::RealOf<T>, float>};
  }
  double epsilon() const { return single ? test::epsilon<float> : test::epsilon<double>; }

  /// The nearest matrix of this type.
  Dense rounded(const Dense& a) const;
};

struct Sample {
  static constexpr Index unclearRank = -1;

  std::string name;
  Dense a;
  Index rank;              ///< Where no singular value is near rounding error, but for those that stand for 0.
  bool hasGrowth = false;  ///< Partial pivoting is unstable on it.

  bool hasFullRank() const { return rank == std::min(a.rows(), a.cols()); }
};

enum class Kind : std::uint8_t { Square, AnyShape, SelfAdjoint, Semidefinite };

/// Random, graded, clustered, rank-deficient, zero and extremely scaled matrices, with Wilkinson's and Kahan's, at
/// sizes from 0 to beyond each block size.
std::vector<Sample> generatedSamples(Kind kind, Precision precision);

/// The public matrices of that kind and field with no more than `mostRows` rows, for double precision.
std::vector<Sample> publicSamples(Kind kind, Precision precision, Index mostRows);

Dense randomDense(Index rows, Index cols, unsigned seed, Precision precision);

}  // namespace lazuli::test
