#include "support/thread_pool.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

// Not OpenMP: its runtime hangs in a forked child, and its idle threads spin for long enough to slow BLAS's.

namespace lazuli::detail {
namespace {

struct Job {
  FunctionRef<void(Index, int)> task;
  Index count;
  int seats;
  int seated = 1;
  std::atomic<Index> next{0};
  std::atomic<int> helping{0};
  std::atomic_flag failed{};
  std::exception_ptr failure{};

  void work(int worker) noexcept {
    try {
      for (Index index = next++; index < count; index = next++) task(index, worker);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  }
};

/// Never destroyed, since its threads outlive main.
class Pool {
 public:
  /// False if another job has the pool.
  bool run(Job& job) {
    {
      const std::scoped_lock lock(mutex_);
      if (job_ != nullptr) return false;
      hire(job.seats - 1);
      job_ = &job;
      ++generation_;
    }
    posted_.notify_all();
    job.work(0);
    {
      const std::scoped_lock lock(mutex_);
      job_ = nullptr;
    }
    while (job.helping > 0) std::this_thread::yield();
    return true;
  }

 private:
  void hire(int helpers) {
    try {
      for (; helpers_ < helpers; ++helpers_) std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {
      return;  // the threads that there are will do the work
    }
  }

  [[noreturn]] void serve() {
    for (unsigned seen = 0;;) {
      // Statements come in runs, and waking from sleep takes longer than many of them.
      const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
      while (generation_ == seen && std::chrono::steady_clock::now() < until) std::this_thread::yield();
      std::unique_lock lock(mutex_);
      posted_.wait(lock, [&] { return generation_ != seen; });
      seen = generation_;
      Job* job = job_;
      if (job == nullptr || job->seated == job->seats) continue;
      const int worker = job->seated++;
      ++job->helping;
      lock.unlock();
      job->work(worker);
      --job->helping;
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  Job* job_ = nullptr;
  std::atomic<unsigned> generation_{0};
  int helpers_ = 0;
};

Pool& pool() {
  static Pool* current = [] {
    pthread_atfork(nullptr, nullptr, [] { current = new Pool; });  // a child has none of the threads
    return new Pool;
  }();
  return *current;
}

}  // namespace

int hostThreads() {
  static const int threads = [] {
    const char* setting = std::getenv("LAZULI_NUM_THREADS");
    if (const long wanted = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0; wanted > 0) {
      return static_cast<int>(std::min<long>(wanted, CPU_SETSIZE));
    }
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  }();
  return threads;
}

void parallelFor(Index count, FunctionRef<void(Index, int)> task, int mostWorkers) {
  const auto seats = count > 1 ? static_cast<int>(std::min({count, Index{mostWorkers}, Index{hostThreads()}})) : 1;
  if (seats > 1) {
    Job job{task, count, seats};
    if (pool().run(job)) {
      if (job.failure) std::rethrow_exception(job.failure);
      return;
    }
  }
  for (Index index = 0; index < count; ++index) task(index, 0);
}

}  // namespace lazuli::detail
