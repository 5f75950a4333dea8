#include <array>
#include <random>
#include <utility>

#include "support/testing.hpp"

// Random sequences of accesses on both sides, beside plain arrays that say what the values must be and which copies
// are certainly current.

namespace lazuli::test {
namespace {

class Model {
 public:
  Model(unsigned seed, Index n) : random_(seed), n_(n) {
    for (Tracked& t : tracked_) t = {MatrixXd::Zero(n, n), Eigen::MatrixXd::Zero(n, n), {false, false}};
  }

  void step() {
    Tracked& a = tracked_.at(pick(3));
    Tracked& b = tracked_.at(pick(3));
    const Side side = pick(2) == 0 ? Side::Host : Side::Device;
    const Placement forced(side);
    switch (pick(10)) {
      case 0: return fill(a, side);
      case 1: return add(a, b, side);
      case 2: return copy(a, b, side);
      case 3: return moveBlock(a, b, side);
      case 4: return writeReference(a);
      case 5: return touchElement(a);
      case 6: return writeThroughView(a);
      case 7: return std::swap(a, b);
      default: return read(a, side);
    }
  }

  void checkAll() const {
    for (const Tracked& t : tracked_) EXPECT_TRUE(same(t.matrix, t.values));
  }

 private:
  struct Tracked {
    MatrixXd matrix;
    Eigen::MatrixXd values;
    std::array<bool, 2> current;  ///< By side.

    bool isOn(Side side) const { return current.at(static_cast<std::size_t>(side)); }
    void wasRead(Side side) { current.at(static_cast<std::size_t>(side)) = true; }
    void wasWritten(Side side) { current = {side == Side::Host, side == Side::Device}; }
  };

  std::size_t pick(Index count) { return random_() % static_cast<std::size_t>(count); }
  Index index(Index count) { return static_cast<Index>(pick(count)); }
  double value() { return static_cast<double>(pick(100)); }

  /// No more may be moved to `side` than the sources that may be missing there.
  template <class Statement>
  void expectMoved(Side side, Index mostElements, const Statement& statement) {
    const Counters cost = costOf(statement);
    EXPECT_LE(side == Side::Host ? cost.bytesDownloaded : cost.bytesUploaded, mostElements * 8);
    if (side == Side::Host) {
      EXPECT_LE(cost.bytesUploaded, mostElements * 8);
    }
  }

  Index missing(const Tracked& t, Side side) const { return t.isOn(side) ? 0 : n_ * n_; }

  void fill(Tracked& a, Side side) {
    const double x = value();
    expectMoved(side, 0, [&] { a.matrix.setConstant(x); });
    a.values.setConstant(x);
    a.wasWritten(side);
    read(a, side);
  }

  void add(Tracked& a, Tracked& b, Side side) {
    expectMoved(side, missing(a, side) + missing(b, side),
                [&] { a.matrix = a.matrix.cwiseMin(99) + b.matrix.transpose().cwiseMin(50); });
    a.values = (a.values.cwiseMin(99) + b.values.transpose().cwiseMin(50)).eval();
    b.wasRead(side);
    a.wasWritten(side);
  }

  void copy(Tracked& a, Tracked& b, Side side) {
    MatrixXd fresh;
    expectMoved(side, missing(b, side), [&] { fresh = b.matrix; });
    b.wasRead(side);
    a.matrix = std::move(fresh);
    a.values = b.values;
    a.wasWritten(side);
  }

  void moveBlock(Tracked& a, Tracked& b, Side side) {
    const Index rows = index(n_ + 1);
    const Index cols = index(n_ + 1);
    const std::array at{index(n_ - rows + 1), index(n_ - cols + 1), index(n_ - rows + 1), index(n_ - cols + 1)};
    expectMoved(side, missing(a, side) + missing(b, side) + rows * cols,
                [&] { a.matrix.block(at[0], at[1], rows, cols) = b.matrix.block(at[2], at[3], rows, cols); });
    a.values.block(at[0], at[1], rows, cols) = b.values.block(at[2], at[3], rows, cols).eval();
    a.current = {a.isOn(Side::Host) && side == Side::Host, a.isOn(Side::Device) && side == Side::Device};
  }

  void writeReference(Tracked& a) {
    const Index k = index(n_ * n_);
    expectMoved(Side::Host, missing(a, Side::Host), [&] { a.matrix(k) += 1; });
    a.values(k) += 1;
    a.wasWritten(Side::Host);
  }

  void touchElement(Tracked& a) {
    const Index k = index(n_ * n_);
    EXPECT_EQ(a.matrix.coeff(k), a.values(k));
    a.matrix.setCoeff(k, a.values(k) = value());
    a.current[1] = false;
  }

  void writeThroughView(Tracked& a) {
    const Index j = index(n_);
    expectMoved(Side::Host, missing(a, Side::Host),
                [&] { a.matrix.col(j).hostView()(1, 0) = a.values(1, j) = value(); });
    a.wasWritten(Side::Host);
  }

  void read(Tracked& a, Side side) {
    expectMoved(side, missing(a, side), [&] { EXPECT_EQ(a.matrix.sum(), a.values.sum()); });
    a.wasRead(side);
  }

  std::mt19937 random_;
  Index n_;
  std::array<Tracked, 3> tracked_;
};

TEST(Model, AnySequenceGivesTheRightValuesWithNoNeedlessTransfer) {
  LAZULI_NEEDS_DEVICE();
  for (const Index n : {3, 31, 32, 200}) {  // either side of the size whose pages are protected
    for (unsigned seed = 0; seed < 4 && !HasFailure(); ++seed) {
      Model model(seed, n);
      for (int step = 0; step < 300 && !HasFailure(); ++step) {
        SCOPED_TRACE(testing::Message() << "n " << n << ", seed " << seed << ", step " << step);
        model.step();
      }
      model.checkAll();
    }
  }
}

}  // namespace
}  // namespace lazuli::test
