// The definition of a variant as a run-time value.
#pragma once

#include <anychess/modules/bikjang.hpp>
#include <anychess/modules/castling_goal.hpp>
#include <anychess/modules/check_count.hpp>
#include <anychess/modules/connection.hpp>
#include <anychess/modules/counting.hpp>
#include <anychess/modules/explosions.hpp>
#include <anychess/modules/extinction.hpp>
#include <anychess/modules/forbidden_checks.hpp>
#include <anychess/modules/forced_capture.hpp>
#include <anychess/modules/forced_drop.hpp>
#include <anychess/modules/gating.hpp>
#include <anychess/modules/goal_region.hpp>
#include <anychess/modules/makpong.hpp>
#include <anychess/modules/material_draw.hpp>
#include <anychess/modules/material_tiebreak.hpp>
#include <anychess/modules/mutual_immunity.hpp>
#include <anychess/modules/opening_leaps.hpp>
#include <anychess/modules/passing.hpp>
#include <anychess/modules/perpetual_chase.hpp>
#include <anychess/modules/petrification.hpp>
#include <anychess/modules/pockets.hpp>
#include <anychess/modules/points.hpp>
#include <anychess/modules/shatar_mate.hpp>
#include <anychess/modules/standing_promotion.hpp>
#include <anychess/modules/walling.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

/// `Wrap<Module>` for every module, in the order in which their handlers are called.
template <template <class...> class List, template <class> class Wrap>
using ModuleList =
    List<Wrap<ForbiddenChecks>, Wrap<ForcedDrop>, Wrap<ForcedCapture>, Wrap<Pockets>,
         Wrap<Explosions>, Wrap<Petrification>, Wrap<OpeningLeaps>, Wrap<StandingPromotion>,
         Wrap<MutualImmunity>, Wrap<Makpong>, Wrap<Gating>, Wrap<Walling>, Wrap<Extinction>,
         Wrap<GoalRegion>, Wrap<CastlingGoal>, Wrap<CheckCount>, Wrap<Connection>, Wrap<Passing>,
         Wrap<Bikjang>, Wrap<Counting>, Wrap<ShatarMate>, Wrap<MaterialTiebreak>, Wrap<Points>,
         Wrap<MaterialDraw>, Wrap<PerpetualChase>>;

template <class T>
using Optional = std::optional<T>;

}  // namespace detail

/// What a static variant declares as its type. The text that its rules and modules refer to must be
/// valid until it has been loaded: `store` keeps a copy.
struct VariantDefinition {
  std::string name{};
  Rules rules{};
  /// Further start positions. If there are any, they replace `Rules::start` in random starts.
  std::vector<std::string> start_fens{};
  /// In centipawns, by kind. A value of 0 is derived from the piece's movements.
  std::array<int, max_kinds> piece_values{};
  /// These have the meaning of the static members of the same names.
  std::string title{};
  std::vector<std::string> pgn_names{};
  std::vector<std::pair<char, char>> other_letters{};
  std::string san_letters{};
  bool has_zero_based_ranks = false;
  bool has_usi_notation = false;
  /// Whether moves are also read in WXF and Chinese notation.
  bool reads_wxf = false;
  /// Another spelling of `Rules::start` that is not valid FEN, as a variant file may have. Programs
  /// that read the file copy it into their records.
  std::string start_alias{};
  /// The prefix of an error in a start position, such as "games.ini:12: startFen: ".
  std::string start_location{};

  detail::ModuleList<std::tuple, detail::Optional> modules{};
  std::vector<std::shared_ptr<const void>> storage{};

  /// Enables the module that has the type of `parameters`.
  template <class Module>
  VariantDefinition& add(const Module& parameters) {
    std::get<std::optional<Module>>(modules) = parameters;
    return *this;
  }

  template <class Module>
  bool has_module() const {
    return std::get<std::optional<Module>>(modules).has_value();
  }

  /// A copy of `value` that lives as long as this definition, its copies and the loaded variant.
  template <class T>
  const T& store(T value) {
    auto owned = std::make_shared<const T>(std::move(value));
    storage.push_back(owned);
    return *owned;
  }

  /// Calls `visit(parameters)` for each enabled module.
  template <class Visit>
  void for_each_module(Visit visit) const {
    std::apply([&](const auto&... module) { ((module ? visit(*module) : void()), ...); }, modules);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
