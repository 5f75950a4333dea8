#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "support/testing.hpp"

namespace lazuli::test {
namespace {

MatrixXd global;
thread_local MatrixXd perThread;

TEST(ProcessDeathTest, ExitsCleanlyWithLiveMatrices) {
  const auto useAndExit = [] {
    global = MatrixXd::Ones(300, 300);
    perThread = global * global;
    std::exit(perThread.sum() == 27e6 ? 0 : 1);
  };
  EXPECT_EXIT(useAndExit(), testing::ExitedWithCode(0), "^$");
}

/// Whether `child` returns true in a forked process.
template <class Child>
bool holdsAfterFork(const Child& child) {
  const pid_t id = fork();
  if (id == 0) _exit(child() ? 0 : 1);
  int status = 0;
  return waitpid(id, &status, 0) == id && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

TEST(Process, AForkedChildHasTheHostAndIsToldAboutTheDevice) {
  const VectorXd v = VectorXd::Ones(1'000'000);
  ASSERT_EQ((v + v).sum(), 2e6);
  EXPECT_TRUE(holdsAfterFork([] {
    const Placement automatic(std::nullopt);
    return (VectorXd::Ones(1'000'000) * 3).sum() == 3e6;
  }));
  if (backend() != Backend::Host) {
    EXPECT_TRUE(
        holdsAfterFork([&] { return messageOf<DeviceError>([&] { v.sum(); }).find("fork") != std::string::npos; }));
  }
  EXPECT_EQ(v.sum(), 1e6);
}

}  // namespace
}  // namespace lazuli::test
