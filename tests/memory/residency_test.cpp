#include <algorithm>
#include <cstring>
#include <utility>

#include "support/stand_in_device.hpp"
#include "support/testing.hpp"

// Each row of the table in docs/residency.md.

namespace lazuli::test {
namespace {

constexpr Index n = 600;
constexpr Index matrixBytes = n * n * 8;

class Residency : public testing::Test {
 protected:
  void SetUp() override { LAZULI_NEEDS_DEVICE(); }

  static MatrixXd onHost(double value) {
    MatrixXd matrix = MatrixXd::Constant(n, n, value);
    moveTo(Side::Host, matrix);
    return matrix;
  }

  static MatrixXd onDevice(double value) {
    MatrixXd matrix = MatrixXd::Constant(n, n, value);
    moveTo(Side::Device, matrix);
    return matrix;
  }
};

TEST_F(Residency, ReadsLeaveBothCopiesValid) {
  const MatrixXd a = onHost(1);
  EXPECT_EQ(costOf([&] { a.sum(); }), (Counters{1, 1, matrixBytes, 8, 1}));
  EXPECT_EQ(costOf([&] { a.sum(); }), (Counters{0, 1, 0, 8, 1}));
  EXPECT_EQ(costOf([&] { EXPECT_EQ(a(3, 4), 1); }), Counters{});
}

TEST_F(Residency, OverwritingMovesNothing) {
  MatrixXd a = onHost(1);
  const MatrixXd b = onDevice(2);
  EXPECT_EQ(costOf([&] { a = b + b; }), (Counters{.kernels = 1}));
  EXPECT_EQ(a.coeff(5, 5), 4);
}

TEST_F(Residency, ConstantsAreMadeWhereFirstNeeded) {
  MatrixXd a;
  MatrixXd b;
  EXPECT_EQ(costOf([&] { a = b = MatrixXd::Identity(n, n); }).uploads, 0);
  a = MatrixXd::Constant(n, n, 3);
  EXPECT_EQ(costOf([&] { EXPECT_EQ(a(1, 2), 3); }), Counters{});
  EXPECT_EQ(costOf([&] { EXPECT_EQ(b.sum(), n); }).uploads, 0);
}

TEST_F(Residency, RandomIsTheSameOnBothSides) {
  const auto drawn = MatrixXcf::Random(n, 70);
  MatrixXcf a = drawn;
  MatrixXcf b = drawn;
  EXPECT_EQ(costOf([&] { moveTo(Side::Host, a), moveTo(Side::Device, b); }), (Counters{.kernels = 1}));
  EXPECT_TRUE(same(a, b));
}

TEST_F(Residency, OneElementMovesAlone) {
  MatrixXd a = onDevice(1);
  for (int step = 0; step < 50; ++step) {
    a *= 2;
    EXPECT_EQ(costOf([&] { a.setCoeff(1, 2, a.coeff(0, 0) + 1); }), (Counters{1, 1, 8, 8, 0})) << step;
    a.sum();
    a *= 0.5;
    a = a + a - a;
  }
  EXPECT_EQ(a.coeff(1, 2), 1.5);
}

TEST_F(Residency, OneElementIsWrittenToBothCopies) {
  MatrixXd a = onHost(1);
  a.sum();
  EXPECT_EQ(costOf([&] { a.setCoeff(7, 7, 2); }), (Counters{.uploads = 1, .bytesUploaded = 8}));
  EXPECT_EQ(costOf([&] { EXPECT_EQ(a.sum(), n * n + 1); }).uploads, 0);
}

TEST_F(Residency, ASweepCostsAboutOneTransfer) {
  const MatrixXd a = onDevice(2);
  double total = 0;
  const Counters reading = costOf([&] {
    for (Index k = 0; k < a.size(); ++k) total += a(k);
  });
  EXPECT_EQ(total, 2 * n * n);
  EXPECT_LT(reading.downloads, 30);
  EXPECT_LT(reading.bytesDownloaded, matrixBytes + 1000);

  MatrixXd b = onDevice(2);
  const Counters writing = costOf([&] {
    for (Index k = 0; k < b.size(); ++k) b.setCoeff(k, 3);
  });
  EXPECT_LT(writing.uploads + writing.downloads, 60);
  EXPECT_EQ(b.sum(), 3 * n * n);
}

TEST_F(Residency, AnElementLoopIsFollowedByOneUpload) {
  for (const Index size : {Index{9}, n}) {
    MatrixXd a(size, size);
    const Counters cost = costOf([&] {
      for (Index k = 0; k < a.size(); ++k) a(k) = 1;
      EXPECT_EQ(a.sum(), static_cast<double>(a.size()));
      EXPECT_EQ(a.maxCoeff(), 1);
    });
    EXPECT_EQ(cost.uploads, 1);
  }
}

TEST_F(Residency, ReferencesAreRealOnes) {
  MatrixXd a = onDevice(1);
  std::swap(a(0, 0), a(1, 1) += 2);
  EXPECT_EQ(std::max(a(0, 0), a(1, 1)), 3);
  std::fill_n(&a(0, 2), n, 0.0);
  EXPECT_EQ(a.sum(), n * n - n + 2);
}

TEST_F(Residency, AStaleReferenceIntoASmallMatrixWorks) {
  MatrixXd a = MatrixXd::Ones(4, 4);
  double& held = a(0, 0);
  a *= 2;
  EXPECT_EQ(held, 2);
  held += 1;
  EXPECT_EQ(a.sum(), 33);
  held += 1;
  EXPECT_EQ(a.sum(), 34);
}

using ResidencyDeathTest = Residency;

TEST_F(ResidencyDeathTest, AStaleReferenceIntoALargeMatrixFaults) {
  const auto useAfter = [](bool deviceWrites) {
    MatrixXd a = onHost(1);
    volatile double& held = a(0, 0);
    if (deviceWrites) {
      a *= 2;
      static_cast<void>(held == 2);
      std::exit(0);
    }
    a.sum();
    if (held == 1) held = 5;  // the read is still right; the write would be lost
    std::exit(0);
  };
  EXPECT_DEATH(useAfter(true), "");
  EXPECT_DEATH(useAfter(false), "");
}

TEST_F(Residency, DataIsNeverStale) {
  MatrixXd a = onDevice(1);
  double* pointer = a.data();
  a *= 2;
  EXPECT_EQ(pointer[n], 2);
  pointer[0] = 10;
  EXPECT_EQ(a.sum(), 2 * n * n + 8);
  a = a * MatrixXd::Identity(n, n) + a;
  a.col(1).setZero();
  EXPECT_EQ(pointer[0], 20);
  EXPECT_EQ(pointer[n], 0);
  a.setConstant(7);
  EXPECT_EQ(pointer[1], 7);
}

TEST_F(Residency, DataFollowsMovesAndNotCopies) {
  MatrixXd a = onHost(1);
  const double* pointer = a.data();
  MatrixXd copy = a;
  MatrixXd moved = std::move(a);
  EXPECT_EQ(costOf([&] { copy *= 2; }), (Counters{.kernels = 1}));
  moved *= 3;
  EXPECT_EQ(*pointer, 3);

  moved.releaseData();
  moved *= 2;
  EXPECT_EQ(costOf([&] { moved *= 2; }), (Counters{.kernels = 1}));
  EXPECT_EQ(moved.coeff(0, 0), 12);
}

TEST_F(Residency, AMapIsReadAtEachUseAndWrittenByTheEnd) {
  std::vector<double> memory(100, 1);
  Map<MatrixXd> map(memory.data(), 10, 10);
  EXPECT_EQ(map.sum(), 100);
  memory[5] = 2;
  EXPECT_EQ(map.sum(), 101);
  EXPECT_EQ(costOf([&] { map = map + map; }), (Counters{1, 1, 800, 800, 1}));
  EXPECT_EQ(memory[5], 4);
}

TEST_F(Residency, ASmallViewMovesAlone) {
  MatrixXd onGpu = onDevice(1);
  MatrixXd onCpu = onHost(2);
  EXPECT_EQ(costOf([&] { onGpu.col(3) = onCpu.row(4); }).bytesUploaded, n * 8);
  const Placement host(Side::Host);
  EXPECT_EQ(costOf([&] { onCpu.row(0) += onGpu.col(3); }).bytesDownloaded, n * 8);
  EXPECT_EQ(onCpu(0, 9), 4);
}

TEST_F(Residency, ViewsDeclareTheirAccess) {
  MatrixXd a = onDevice(1);
  EXPECT_EQ(costOf([&] { EXPECT_EQ(std::as_const(a).hostView()(2, 2), 1); }).bytesDownloaded, matrixBytes);
  EXPECT_EQ(costOf([&] { a.deviceView<Access::Read>(), a.hostView<Access::Read>(); }), Counters{});
  a *= 2;
  const Counters overwriting = costOf([&] {
    const auto view = a.hostView<Access::Overwrite>();
    std::fill_n(view.data(), view.size(), 5.0);
  });
  EXPECT_EQ(overwriting, Counters{});
  EXPECT_EQ(a.sum(), 5 * n * n);

  const auto corner = a.block(1, 2, 3, 4).deviceView();
  EXPECT_EQ(corner.data(), a.deviceView().data() + 1 + 2 * n);
  EXPECT_EQ(corner.colStride(), n);
  EXPECT_NE(corner.stream(), nullptr);
}

TEST_F(Residency, AnOpenViewStaysCurrent) {
  MatrixXd a = onHost(1);
  const auto view = a.hostView();
  a *= 2;
  EXPECT_EQ(view(0, 0), 2);
  view(0, 0) = 3;
  EXPECT_EQ(a.sum(), 2 * n * n + 1);
  EXPECT_THROW(a.deviceView(), Error);
}

TEST_F(Residency, HostAccessBesideADeviceViewIsStagedOrRefused) {
  MatrixXd a = onHost(1);
  {
    const auto view = a.deviceView();
    a.setCoeff(0, 0, 2);
    EXPECT_EQ(a.coeff(0, 0), 2);
    EXPECT_CONTAINS(messageOf<Error>([&] { a(0, 0) = 3; }), "deviceView()");
  }
  EXPECT_EQ(a(0, 0), 2);
}

TEST_F(Residency, MovesAndSwapsCostNothing) {
  MatrixXd a = onDevice(1);
  MatrixXd b = onHost(2);
  EXPECT_EQ(costOf([&] { a.swap(b), std::swap(a, b), b = std::move(a); }), Counters{});
  EXPECT_EQ(b.coeff(0, 0), 1);
}

TEST_F(Residency, ARefWritesThroughWithNoDownload) {
  MatrixXd a = onDevice(1);
  const auto triple = [](Ref<MatrixXd> part) { part *= 3; };
  EXPECT_EQ(costOf([&] { triple(a.topRows(10)); }), (Counters{.kernels = 1}));
  EXPECT_EQ(a.sum(), n * n + 20 * n);
}

TEST_F(Residency, LargeTransfersKeepEveryByte) {
  const Index size = 5'000'003;
  const ArrayXi counted = [&] {
    const Placement host(Side::Host);
    return ArrayXi(ArrayXi::LinSpaced(size, 0, size - 1));
  }();
  const ArrayXi negated = -counted;
  const Placement host(Side::Host);
  EXPECT_TRUE((negated + counted == 0).all());
}

TEST_F(Residency, MemoryIsReturned) {
  LAZULI_NEEDS_STAND_IN();
  const std::int64_t before = standInLiveBytes();
  {
    MatrixXd a = onHost(1) + MatrixXd::Identity(n, n);
    a = a.inverse() * a.transpose();
  }
  EXPECT_EQ(standInLiveBytes(), before);
}

TEST_F(Residency, AFullDeviceLosesNothing) {
  LAZULI_NEEDS_STAND_IN();
  const MatrixXd a = onHost(1);
  MatrixXd b = onHost(2);
  standInControls().capacityBytes = standInLiveBytes() + 2 * matrixBytes + 1000;
  EXPECT_THROW(b = a.reverse() * a, MemoryError);  // room for both matrices, but not for the packed copy
  EXPECT_EQ(b.coeff(1, 1), 2);
  {
    const Placement automatic(std::nullopt);
    b = a.reverse() * a;
  }
  standInControls() = {};
  EXPECT_EQ(b.sum(), n * n * n);
}

}  // namespace
}  // namespace lazuli::test
