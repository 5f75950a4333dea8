#include <random>

#include "support/strided.hpp"
#include "support/testing.hpp"

// Every structure, layout and scalar type, against the product's definition.

namespace lazuli::test {
namespace {

Values adjointOf(const Values& a) {
  Values result{a.cols, a.rows, a.elements, a.epsilon};
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; ++i) result(j, i) = std::conj(a(i, j));
  }
  return result;
}

Values combined(Cd alpha, Values x, Cd beta, const Values& y) {
  for (std::size_t k = 0; k < x.elements.size(); ++k) x.elements[k] = alpha * x.elements[k] + beta * y.elements[k];
  return x;
}

template <class T>
class Products : public testing::Test {
 protected:
  /// Calls `check(rows, depth, cols)` for shapes on both sides of each routine's threshold.
  template <class Check>
  void forEachShape(int rounds, const Check& check) {
    for (const auto [rows, depth, cols] : {std::array<Index, 3>{1, 1, 1},
                                           {3, 4, 2},
                                           {9, 1, 17},
                                           {1, 21, 13},
                                           {13, 21, 1},
                                           {19, 17, 23},
                                           {37, 9, 1},
                                           {5, 40, 6},
                                           {67, 70, 45}}) {
      for (int round = 0; round < rounds && !HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << rows << " x " << depth << " x " << cols << ", round " << round);
        check(rows, depth, cols);
      }
    }
  }

  StridedMatrix<T> make(Index rows, Index cols) {
    return {randomValues(rows, cols, static_cast<unsigned>(random_()), detail::isComplex<T>),
            allLayouts.at(random_() % allLayouts.size())};
  }

  /// Assigns, and then accumulates, `left * right`.
  template <class L, class R>
  void checkProduct(const L& left, const R& right) {
    const Values product = naiveProduct(valuesOf(left), valuesOf(right));
    StridedMatrix<T> held = make(left.rows(), right.cols());
    auto c = held.view();
    const Values before = valuesOf(c);
    const T alpha = detail::scalarFrom<T>({0.5, -2});
    c = alpha * left * right - 3 * c;
    EXPECT_TRUE(close(c, combined(Cd(alpha), product, -3, before), 64));
    c.setConstant(T(notANumber));
    c = left * right;
    EXPECT_TRUE(close(c, product, 64));
    EXPECT_TRUE(held.surroundingsAreIntact());
  }

 private:
  std::mt19937 random_{7};
};

TYPED_TEST_SUITE(Products, FieldTypes);

TYPED_TEST(Products, General) {
  this->forEachShape(12, [&](Index m, Index k, Index n) {
    auto a = this->make(m, k);
    auto b = this->make(k, n);
    this->checkProduct(a.view(), b.view());
    this->checkProduct(a.view().conjugate(), b.view().conjugate());
  });
}

TYPED_TEST(Products, Triangular) {
  this->forEachShape(8, [&](Index m, Index /*k*/, Index n) {
    auto t = this->make(m, m);
    auto b = this->make(m, n);
    this->checkProduct(t.view().template triangularView<Lower>(), b.view());
    this->checkProduct(b.view().adjoint(), t.view().template triangularView<UnitLower>().adjoint());
  });
}

TYPED_TEST(Products, SelfAdjoint) {
  this->forEachShape(8, [&](Index m, Index /*k*/, Index n) {
    auto s = this->make(m, m);
    auto b = this->make(m, n);
    this->checkProduct(s.view().template selfadjointView<Lower>(), b.view());
    this->checkProduct(b.view().transpose(), s.view().conjugate().template selfadjointView<Upper>());
  });
}

TYPED_TEST(Products, RankUpdates) {
  this->forEachShape(8, [&](Index m, Index k, Index /*n*/) {
    auto s = this->make(m, m);
    auto u = this->make(m, k);
    const auto whole = s.view().template selfadjointView<Upper>();
    const Values expected =
        combined(-2, naiveProduct(valuesOf(u.view()), adjointOf(valuesOf(u.view()))), 1, valuesOf(whole));
    const Values otherHalf = valuesOf(s.view().template triangularView<StrictlyLower>());
    s.view().template selfadjointView<Upper>().rankUpdate(u.view(), -2);
    EXPECT_TRUE(close(whole, expected, 64));
    EXPECT_TRUE(same(s.view().template triangularView<StrictlyLower>(), otherHalf));
  });
}

TYPED_TEST(Products, WithTheirOwnAdjoints) {
  for (int round = 0; round < 6; ++round) {
    auto a = this->make(130, 101);
    this->checkProduct(a.view().adjoint(), a.view());
  }
  // Large enough to be a rank-k update on a device too. One column stands for the rest.
  auto wide = this->make(128, 1537);
  const MatrixX<TypeParam> gram = wide.view().adjoint() * wide.view();
  EXPECT_TRUE(close(gram.col(700), naiveProduct(adjointOf(valuesOf(wide.view())), valuesOf(wide.view().col(700))), 64));
  EXPECT_TRUE(gram == gram.adjoint());
}

TYPED_TEST(Products, TriangularSolves) {
  this->forEachShape(8, [&](Index m, Index /*k*/, Index n) {
    auto t = this->make(m, m);
    t.view().diagonal().array() += static_cast<int>(m) + 1;
    auto b = this->make(m, n);
    auto x = this->make(m, n);
    const auto triangle = t.view().template triangularView<Upper>().adjoint();
    x.view() = triangle.solve(b.view());
    EXPECT_TRUE(close(b.view(), naiveProduct(valuesOf(triangle), valuesOf(x.view()))));
    triangle.solveInPlace(b.view());
    EXPECT_TRUE(close(b.view(), x.view()));
    EXPECT_TRUE(x.surroundingsAreIntact() && b.surroundingsAreIntact());
  });
}

}  // namespace
}  // namespace lazuli::test
