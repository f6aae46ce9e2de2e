// A queue of searches that favours the clients who have used the engine least.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "sqlite.hpp"

namespace web {

/// The client for whom a game is searched.
struct Owner {
  std::string address;
  Id player = 0;
};

struct EngineTurn {
  Id game = 0;
  Owner owner;
};

/// The recent search time of each address and each player, in seconds.
class UsageMeter {
 public:
  void add(const Owner& owner, double seconds) {
    by_address_[owner.address] += seconds;
    by_player_[owner.player] += seconds;
  }

  /// In lexicographic order, so that more guests at one address get no larger a share.
  std::tuple<double, double> get_usage(const Owner& owner) const {
    return {get(by_address_, owner.address), get(by_player_, owner.player)};
  }

  void decay(double factor) {
    decay(by_address_, factor);
    decay(by_player_, factor);
  }

 private:
  template <class Key>
  static double get(const std::map<Key, double>& usage, const Key& key) {
    const auto found = usage.find(key);
    return found == usage.end() ? 0 : found->second;
  }

  template <class Key>
  static void decay(std::map<Key, double>& usage, double factor) {
    constexpr double negligible_seconds = 0.001;
    for (auto& entry : usage) entry.second *= factor;
    std::erase_if(usage, [](const auto& entry) { return entry.second < negligible_seconds; });
  }

  std::map<std::string, double> by_address_;
  std::map<Id, double> by_player_;
};

/// Each player has at most one of its turns running. It is not thread-safe.
class FairQueue {
 public:
  void push(EngineTurn turn) { waiting_.push_back(std::move(turn)); }

  /// Removes the oldest of the runnable turns whose owners have the least usage.
  std::optional<EngineTurn> start_next(const UsageMeter& meter) {
    const auto next = std::ranges::min_element(waiting_, {}, [&](const EngineTurn& turn) {
      return std::tuple(running_players_.contains(turn.owner.player), meter.get_usage(turn.owner));
    });
    if (next == waiting_.end() || !running_players_.insert(next->owner.player).second)
      return std::nullopt;
    EngineTurn turn = std::move(*next);
    waiting_.erase(next);
    return turn;
  }

  void finish(const EngineTurn& turn) { running_players_.erase(turn.owner.player); }

 private:
  std::vector<EngineTurn> waiting_;
  std::set<Id> running_players_;
};

}  // namespace web
