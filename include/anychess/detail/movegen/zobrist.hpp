// Zobrist keys. Each random number depends only on the feature that it represents, so keys are the
// same on every platform and may be stored.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/detail/rules/hook_set.hpp>
#include <anychess/detail/rules/static_rules.hpp>
#include <anychess/rules/rules.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

using Key = std::uint64_t;

namespace detail {

/// A piece's feature is its letter in FEN, in lower case for a promoted form. These values are part
/// of the stored format.
enum class Feature : std::uint8_t {
  turn = 1,
  eliminated = 2,
  castling = 3,
  en_passant = 4,
  moved = 5,
  wall = 6,
  move_index = 7,
  turn_phase = 8,
  walking = 9
};

constexpr Key compute_feature_key(Feature feature, Player player, std::uint32_t value = 0) {
  return Random(Key{std::to_underlying(feature)} << 40 | Key{player} << 32 | value).next();
}

constexpr Key compute_piece_key(const Rules& rules, Piece piece, Square square) {
  const PieceType& type = rules.pieces[piece.kind()];
  const char letter = type.is_promoted() ? to_lower(type.base_letter) : type.letter;
  return compute_feature_key(static_cast<Feature>(letter), piece.owner(), square);
}

template <class R>
inline constexpr unsigned piece_code_count =
    Piece(max_players - 1, R::capacity.kind_count - 1).code() + 1;

/// Indexed by piece code and square.
template <class R>
using PieceKeys = std::array<std::array<Key, R::capacity.square_count>, piece_code_count<R>>;

template <class R>
inline constexpr bool has_piece_keys =
    piece_code_count<R> * R::capacity.square_count <= (R::is_static ? 8192 : 32768);

template <class R>
constexpr void fill_piece_keys(const R& rules, PieceKeys<R>& keys) {
  for (Kind kind = 0; kind < rules.kind_count; ++kind)
    for (Player player = 0; player < rules.player_count; ++player)
      for (Square square = 0; square < rules.square_count; ++square)
        keys[Piece(player, kind).code()][square] =
            compute_piece_key(rules, Piece(player, kind), square);
}

template <class R>
inline constexpr auto static_piece_keys = [] {
  PieceKeys<R> keys{};
  fill_piece_keys(static_rules<R>, keys);
  return keys;
}();

/// 0 for an empty square.
template <class R>
ANYCHESS_INLINE constexpr Key get_piece_key([[maybe_unused]] const R& rules, Piece piece,
                                            Square square) {
  if constexpr (!has_piece_keys<R>) return piece ? compute_piece_key(rules, piece, square) : 0;
  else if constexpr (R::is_static) return static_piece_keys<R>[piece.code()][square];
  else return rules.piece_keys[piece.code()][square];
}

inline constexpr std::array<Key, max_players> turn_keys{
    compute_feature_key(Feature::turn, 0), compute_feature_key(Feature::turn, 1),
    compute_feature_key(Feature::turn, 2), compute_feature_key(Feature::turn, 3)};

template <class State>
ANYCHESS_INLINE constexpr auto to_bytes(const State& state) {
  static_assert(std::has_unique_object_representations_v<State>,
                "A hook's members are hashed as bytes, so they must be integers with no padding "
                "between them.");
  return std::bit_cast<std::array<std::uint8_t, sizeof(State)>>(state);
}

constexpr Key mix_word(Key key, std::uint64_t word) { return Random(key ^ word).next(); }

/// Mixes a hook's data members into `key`. A module whose layout depends on the capacity does that
/// itself, so that its static and dynamic forms have the same keys.
template <class R, class State>
ANYCHESS_INLINE constexpr Key mix_state([[maybe_unused]] const R& rules, Key key,
                                        const State& state) {
  if constexpr (IsCounter<State>) return key;
  if constexpr (requires { state.mix_into_key(rules, key); }) return state.mix_into_key(rules, key);
  const auto bytes = to_bytes(state);
  for (unsigned first = 0; first < bytes.size(); first += 8) {
    for (unsigned i = first; i < first + 8 && i < bytes.size(); ++i)
      key ^= Key{bytes[i]} << (i - first) * 8;
    key = Random(key).next();
  }
  return key;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
