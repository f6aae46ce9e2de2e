// The number of times that each rule of a variant occurred in the checked games.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

struct RuleCount {
  /// Such as "movement 2 of P", "promotion of P to Q" or "Judge handler of GoalRegionWin".
  std::string name;
  std::size_t count = 0;

  bool operator==(const RuleCount&) const = default;
};

/// `<<` prints it as a table.
struct Coverage {
  std::vector<RuleCount> rules;

  /// 0 if no rule has that name.
  std::size_t get_count(std::string_view name) const {
    const auto found =
        std::ranges::find_if(rules, [&](const RuleCount& rule) { return rule.name == name; });
    return found == rules.end() ? 0 : found->count;
  }

  /// The names of the rules that never occurred.
  std::vector<std::string> list_uncovered() const {
    std::vector<std::string> names;
    for (const RuleCount& rule : rules)
      if (rule.count == 0) names.push_back(rule.name);
    return names;
  }

  friend std::ostream& operator<<(std::ostream& stream, const Coverage& coverage) {
    constexpr std::size_t column_width = 7;
    for (const RuleCount& rule : coverage.rules) {
      const std::string count = rule.count == 0 ? "never" : std::to_string(rule.count);
      stream << std::string(column_width - std::min(column_width, count.size()), ' ') << count
             << "  " << rule.name << '\n';
    }
    return stream;
  }
};

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
