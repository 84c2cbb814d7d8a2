#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "prims/os/cpu_load.hpp"

namespace hotprims::tools {

// Runs jobs on several cores, and hands over their results in the order of the jobs, on the one
// thread that adds them. Only a few jobs for each core are held at a time. That thread works too,
// and a single job starts no other.
template <typename Outcome>
class InOrder {
 public:
  explicit InOrder(std::function<void(Outcome)> deliver, int cores = os::allowed_cores())
      : deliver_(std::move(deliver)), cores_(static_cast<std::size_t>(cores)) {}
  InOrder(const InOrder&) = delete;
  InOrder& operator=(const InOrder&) = delete;

  // Delivers all that remain.
  ~InOrder() {
    std::unique_lock lock(mutex_);
    deliver_until(0, lock);
    is_over_ = true;
    lock.unlock();
    job_added_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
  }

  void add(std::function<Outcome()> job) {
    std::unique_lock lock(mutex_);
    slots_.push_back({std::move(job), std::nullopt});
    ++unstarted_;
    if (unstarted_ > 1 && helpers_.size() + 1 < cores_) helpers_.emplace_back([this] { help(); });
    job_added_.notify_one();
    deliver_until(kJobsPerCore * cores_, lock);
  }

 private:
  static constexpr std::size_t kJobsPerCore = 16;

  struct Slot {
    std::function<Outcome()> job;
    std::optional<Outcome> outcome;
  };

  void deliver_until(std::size_t most_held, std::unique_lock<std::mutex>& lock) {
    while (slots_.size() > most_held) {
      if (std::optional<Outcome> outcome = std::move(slots_.front().outcome)) {
        slots_.pop_front();
        lock.unlock();
        deliver_(*std::move(outcome));
        lock.lock();
      } else if (unstarted_ > 0) {
        run_next(lock);
      } else {
        job_done_.wait(lock);
      }
    }
  }

  void help() {
    std::unique_lock lock(mutex_);
    while (!is_over_) {
      if (unstarted_ == 0) {
        job_added_.wait(lock);
      } else {
        run_next(lock);
        job_done_.notify_one();
      }
    }
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    Slot& slot = slots_[slots_.size() - unstarted_--];  // A deque does not move it.
    lock.unlock();
    Outcome outcome = slot.job();
    lock.lock();
    slot.outcome = std::move(outcome);
  }

  std::function<void(Outcome)> deliver_;
  std::size_t cores_;
  std::mutex mutex_;
  std::condition_variable job_added_;
  std::condition_variable job_done_;
  std::deque<Slot> slots_;
  std::size_t unstarted_ = 0;  // the last so many of the slots
  bool is_over_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace hotprims::tools
