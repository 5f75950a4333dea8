#include <thread>
#include <vector>

#include "support/testing.hpp"

namespace lazuli::test {
namespace {

class DefaultPlacement : public testing::Test {
 protected:
  void SetUp() override {
    LAZULI_NEEDS_DEVICE();
    const Placement start(Side::Device);
  }

 private:
  Placement automatic_{std::nullopt};
};

TEST_F(DefaultPlacement, SmallWorkStaysOnTheHost) {
  const Counters cost = costOf([] {
    const MatrixXd a = MatrixXd::Random(20, 20) + 5 * MatrixXd::Identity(20, 20);
    VectorXd x = VectorXd::Ones(20);
    for (int step = 0; step < 1000; ++step) x = (a.inverse() * x + a * x).normalized();
  });
  EXPECT_EQ(cost, Counters{});
}

TEST_F(DefaultPlacement, APowerIterationUploadsItsMatrixOnceAndDownloadsOnlyScalars) {
  const Index n = backend() == Backend::Gpu ? 6000 : 1500;
  const int steps = 400;
  MatrixXd a(n, n);
  VectorXd x(n);
  for (Index k = 0; k < a.size(); ++k) a(k) = k % (n + 1) == 0 ? 2 : 1;
  for (Index k = 0; k < n; ++k) x(k) = static_cast<double>(k);
  double eigenvalue = 0;
  const Counters cost = costOf([&] {
    for (int step = 0; step < steps; ++step) {
      const VectorXd y = a * x;
      eigenvalue = y.norm();
      x = y / eigenvalue;
    }
  });
  EXPECT_NEAR(eigenvalue, static_cast<double>(n + 1), 1e-8);
  EXPECT_EQ(cost.bytesUploaded, (n * n + n) * 8);
  EXPECT_EQ(cost.bytesDownloaded, cost.downloads * 8);
  EXPECT_GT(cost.downloads, steps - 20);
}

TEST_F(DefaultPlacement, OneCheapPassDoesNotMoveAMatrix) {
  MatrixXd a = MatrixXd::Ones(1000, 1000);
  moveTo(Side::Host, a);
  EXPECT_EQ(costOf([&] { a.col(3).sum(); }), Counters{});
  moveTo(Side::Device, a);
  EXPECT_LE(costOf([&] { a.col(3).sum(); }).bytesDownloaded, 1000 * 8);
  EXPECT_EQ(costOf([&] { a.sum(); }).bytesDownloaded, 8);
}

TEST_F(DefaultPlacement, ALoopOverShortRowsComesToTheHost) {
  MatrixXd a = MatrixXd::Ones(50000, 4);
  moveTo(Side::Device, a);
  const Counters cost = costOf([&] {
    for (Index i = 0; i < a.rows(); ++i) a.row(i) *= 2;
  });
  EXPECT_LT(cost.kernels, 200);
  EXPECT_EQ(a.sum(), 400000);
}

TEST_F(DefaultPlacement, AlternatingUsesDoNotBounceAMatrix) {
  MatrixXd a = MatrixXd::Ones(1500, 1500);
  VectorXd x = VectorXd::Ones(1500);
  moveTo(Side::Device, a);
  const Counters cost = costOf([&] {
    for (int step = 0; step < 200; ++step) {
      x = a * x / 1500;
      a.setCoeff(step, step, a.coeff(0, 1));
    }
  });
  EXPECT_LT(cost.bytesUploaded + cost.bytesDownloaded, a.size());
  EXPECT_NEAR(x.sum(), 1500, 1e-9);
}

TEST(Placement, ScopesNestAndBelongToTheirThread) {
  LAZULI_NEEDS_DEVICE();
  const VectorXd v = VectorXd::Ones(4);
  const auto kernels = [&] { return costOf([&] { v.sum(); }).kernels; };
  v.sum();
  {
    const Placement host(Side::Host);
    EXPECT_EQ(kernels(), 0);
    std::jthread([&] { EXPECT_EQ(kernels(), 1); }).join();
    const Placement device(Side::Device);
    EXPECT_EQ(kernels(), 1);
  }
  EXPECT_EQ(kernels(), 1);
}

TEST(Placement, AMissingGpuIsAnErrorWithTheReason) {
  if (!devices().empty()) GTEST_SKIP() << "there is a device";
  EXPECT_CONTAINS(messageOf<DeviceError>([] { const Placement device(Side::Device); }), "no usable GPU: ");
  synchronize();
  EXPECT_EQ(VectorXd::Ones(100000).sum(), 100000);
}

TEST(Placement, DevicesAreDescribed) {
  LAZULI_NEEDS_DEVICE();
  const DeviceInfo first = devices().at(0);
  EXPECT_FALSE(first.name.empty());
  EXPECT_GT(first.memoryBytes, 0U);
  EXPECT_GT(first.multiprocessors, 0);
}

TEST(Explain, DescribesStepsAndCopiesWithoutRunningThem) {
  LAZULI_NEEDS_DEVICE();
  MatrixXd a = MatrixXd::Identity(40, 40);
  VectorXd b = VectorXd::Ones(40);
  moveTo(Side::Host, a);
  moveTo(Side::Device, b);
  std::string text;
  EXPECT_EQ(costOf([&] { text = explain(a * (a * b) - b); }), Counters{});
  EXPECT_EQ(text,
            "product (40 x 40, 40 x 1 -> 40 x 1) on the device; upload 12800 bytes\n"
            "product (40 x 40, 40 x 1 -> 40 x 1) on the device\n"
            "element-wise (40 x 1, 40 x 1 -> 40 x 1) on the device\n");
  EXPECT_CONTAINS(explain(b.unaryExpr([](double x) { return x; })),
                  "user's function (40 x 1 -> 40 x 1) on the host; download 320 bytes");
}

template <class Body>
void onThreads(int count, const Body& body) {
  std::vector<std::jthread> threads;
  threads.reserve(static_cast<std::size_t>(count));
  for (int k = 0; k < count; ++k) threads.emplace_back(body, k);
}

TEST(Threads, MayReadOneMatrix) {
  for (int round = 0; round < 10; ++round) {
    MatrixXd a = MatrixXd::Ones(200, 200) * 2;
    onThreads(4, [&](int k) {
      EXPECT_EQ(k % 2 == 0 ? a(k, k) : a.coeff(k, k), 2);
      EXPECT_EQ(a.col(k).sum(), 400);
      EXPECT_EQ(a.sum(), 80000);
    });
  }
}

TEST(Threads, MayWriteDistinctPartsOfOneMatrix) {
  for (const Index rows : {8, 3000}) {
    for (int round = 0; round < 20; ++round) {
      MatrixXd a = MatrixXd::Ones(rows, 32) * 2;
      onThreads(4, [&](int k) {
        for (Index j = k; j < a.cols(); j += 4) {
          if (k % 2 == 0) a.col(j) = a.col(j) * 2 - VectorXd::Ones(rows);
          for (Index i = 0; k == 1 && i < rows; ++i) a(i, j) += 1;
          for (Index i = 0; k == 3 && i < rows; ++i) a.setCoeff(i, j, 3);
        }
      });
      ASSERT_EQ((a.array() != 3).count(), 0) << rows;
    }
  }
}

TEST(Threads, MaySolveSeparateSystems) {
  onThreads(8, [](int k) {
    const MatrixXd a = (k + 1) * MatrixXd::Identity(200, 200) + MatrixXd::Ones(200, 200);
    for (int round = 0; round < 5; ++round) {
      const VectorXd x = a.lu().solve(VectorXd::Constant(200, k + 201));
      EXPECT_LT((x.array() - 1).abs().maxCoeff(), 1e-10);
    }
  });
}

}  // namespace
}  // namespace lazuli::test
