#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <queue>
#include <utility>
#include <vector>

#include "prims/policy/policy.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::testing {

// A thread of a simulated program.
struct Actor {
  // Gives the length of its next wait.
  std::function<Nanos(Nanos now)> next_wait;
  Nanos work = 300ns;
  bool is_selected = true;

  policy::Habits habits{};
  policy::Refusal last_refusal{};
  int waits = 0;
  int planned = 0;
  std::array<int, 4> by_grade{};
  std::array<int, policy::kRefusals> by_refusal{};

  [[nodiscard]] double share(policy::Grade grade) const {
    return by_grade.at(static_cast<std::size_t>(grade)) / static_cast<double>(waits);
  }
  [[nodiscard]] double share(policy::Refusal why) const {
    return by_refusal.at(static_cast<std::size_t>(why)) / static_cast<double>(waits);
  }
};

inline Actor idle_loop(Nanos length) {
  return {.next_wait = [length](Nanos /*now*/) { return length; }};
}

// One that is late by a period starts afresh.
inline Actor pacer(Nanos period) {
  return {.next_wait = [period, due = 0ns](Nanos now) mutable {
    due += period;
    if (due <= now || due > now + period) due = now + period;
    return due - now;
  }};
}

// Threads that wait under the real policy, on a machine where no real time passes.
class Simulation {
 public:
  policy::Config config;
  Nanos block_cost = 9us;
  Nanos unit = 1ns;  // of the VM's sleep, which rounds up to it
  std::optional<policy::Room> room = policy::Room{.cores = 0.7};  // none if the load is unreadable
  Nanos now = 100s;
  int load_readings = 0;

  Actor& add(Actor actor) {
    Actor& added = actors_.emplace_back(std::move(actor));
    due_.emplace(now + Nanos(random_() % 1'000'000), &added);
    return added;
  }

  // Gives the cores that the program used meanwhile. The actors' counts start afresh.
  double run(Nanos length) {
    for (Actor& actor : actors_) {
      actor.waits = 0;
      actor.planned = 0;
      actor.by_grade = {};
      actor.by_refusal = {};
    }
    Nanos cpu{};
    const Nanos end = now + length;
    while (due_.top().first < end) {
      const auto [time, actor] = due_.top();
      due_.pop();
      now = time;
      const auto [lasted, cost] = wait(*actor);
      cpu += cost + actor->work;
      due_.emplace(now + lasted + actor->work, actor);
    }
    now = end;
    return ratio(cpu, length);
  }

  void step_clock_back(Nanos step) {
    now -= step;
    decltype(due_) stepped;
    for (; !due_.empty(); due_.pop()) stepped.emplace(due_.top().first - step, due_.top().second);
    due_ = std::move(stepped);
  }

  policy::Budget& budget() { return policy_->budget(); }

 private:
  using Due = std::pair<Nanos, Actor*>;

  // Gives the time that it lasts, and its CPU.
  std::pair<Nanos, Nanos> wait(Actor& actor) {
    using policy::Grade;
    const Nanos length = actor.next_wait(now);
    const policy::Request request{.deadline = {.start = now, .end = now + length},
                                  .unit = unit,
                                  .stock_rounding = (unit - length % unit) % unit};
    const bool is_planned = !actor.habits.standing_refusal.covers(length);
    const policy::Plan plan = is_planned
                                  ? policy_->plan(request, config, actor.habits,
                                                  {.now = now, .is_selected = actor.is_selected})
                                  : policy::Plan{.refusal = actor.last_refusal};
    actor.last_refusal = plan.refusal;
    actor.planned += is_planned ? 1 : 0;
    if (plan.wants_load) {
      ++load_readings;
      if (room) budget().set_room(*room);
    }

    const Nanos hiccup = random_() % 40 == 0 ? 5us + Nanos(random_() % 10'000) : 0ns;
    const Nanos wake_up = 6us + Nanos(random_() % 1000) + hiccup;
    policy::Outcome outcome{.end = policy::End::kTimedOut, .blocks = 1, .cpu = block_cost};
    if (plan.grade == Grade::kPrecise) {
      outcome.spun = 2us + plan.margin;
      outcome.lateness = 100ns + std::max(hiccup - plan.margin, 0ns);
    } else if (plan.grade == Grade::kPlain) {
      outcome.lateness = wake_up + plan.overshoot;
    } else {
      outcome.lateness = request.stock_rounding + 50us + wake_up;
    }
    policy_->learn(request, plan, outcome, actor.habits);

    ++actor.waits;
    ++actor.by_grade.at(static_cast<std::size_t>(plan.grade));
    ++actor.by_refusal.at(static_cast<std::size_t>(plan.refusal));
    return {length + *outcome.lateness, block_cost + outcome.spun};
  }

  std::unique_ptr<policy::Policy> policy_ = std::make_unique<policy::Policy>();
  std::deque<Actor> actors_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
  std::mt19937 random_ = seeded_random();
};

}  // namespace hotprims::testing
