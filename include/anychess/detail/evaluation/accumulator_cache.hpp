// The hidden layer of a network, updated incrementally from the last position that it evaluated.
#pragma once

#include <anychess/detail/evaluation/input_layout.hpp>
#include <anychess/evaluation/network.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The value of an output weight of 1 at a saturated unit.
inline constexpr int centipawns_per_output = 2;

/// Comparing cells covers every kind of move, and needs no help from the search. There is an entry
/// for each mirror mask, so a king that crosses the centre causes no refresh.
class AccumulatorCache {
 public:
  /// For each player, in units of `1 / output_scale` centipawns.
  using Outputs = std::array<int, max_players>;
  static constexpr int output_scale = max_activation * max_activation / centipawns_per_output;

  /// Requires a network that fits `layout`.
  ANYCHESS_COLD AccumulatorCache(InputLayout layout, Network network)
      : layout_(std::move(layout)),
        network_(std::move(network)),
        cells_(layout_.get_cell_count()),
        entries_(std::size_t{1} << layout_.get_player_count(), Entry{{}, cells_}),
        removed_(cells_.size() + 1),
        added_(cells_.size() + 1) {
    for (unsigned mirror_mask = 0; mirror_mask < entries_.size(); ++mirror_mask)
      for (Player player = 0; player < layout_.get_player_count(); ++player)
        entries_[mirror_mask].accumulators[player] =
            get_parameters(network_)
                .input_rows[layout_.get_bias_row(InputLayout::get_view(player, mirror_mask))];
  }

  template <class V>
  ANYCHESS_INLINE const Outputs& compute_outputs(const Position<V>& position) {
    update(layout_.encode(position, cells_.data()), position.turn());
    return outputs_;
  }

 private:
  struct Entry {
    std::array<WeightRow, max_players> accumulators;
    std::vector<std::uint8_t> cells;
  };

  void update(unsigned mirror_mask, Player turn) {
    dispatch_instructions([this, mirror_mask, turn](KernelSet kernels)
                              ANYCHESS_INLINE { update(mirror_mask, turn, kernels); });
  }

  ANYCHESS_INLINE void update(unsigned mirror_mask, Player turn, KernelSet kernels) {
    Entry& entry = entries_[mirror_mask];
    const auto [removed, added] = exchange_cells(entry.cells.data(), kernels);
    const NetworkParameters& parameters = get_parameters(network_);
    const WeightRow* const rows = parameters.input_rows.data();
    const unsigned player_count = layout_.get_player_count();
    for (Player player = 0; player < player_count; ++player) {
      const unsigned view = InputLayout::get_view(player, mirror_mask);
      WeightRow sum;
      sum += entry.accumulators[player];
      for (const unsigned input : removed)
        sum -= rows[layout_.get_row(view, input >> 8, input & 255)];
      for (const unsigned input : added)
        sum += rows[layout_.get_row(view, input >> 8, input & 255)];
      WeightRow::for_each_block([&](unsigned index) ANYCHESS_INLINE {
        entry.accumulators[player].blocks[index] = sum.blocks[index];
      });
      const unsigned distance = player - turn + (player < turn ? player_count : 0);
      outputs_[player] =
          compute_output(kernels, entry.accumulators[player], parameters.output_rows[distance]);
    }
  }

  /// Copies `cells_` to `old_cells`. Returns the inputs that are removed and added, each as
  /// `256 * cell + code`.
  ANYCHESS_INLINE std::array<std::span<const unsigned>, 2> exchange_cells(std::uint8_t* old_cells,
                                                                          KernelSet kernels) {
    const std::uint8_t* const new_cells = cells_.data();
    unsigned* removed_end = removed_.data();
    unsigned* added_end = added_.data();
    for (unsigned first = 0, count = layout_.get_cell_count(); first < count; first += 64) {
      for (std::uint64_t mask = find_different_bytes(kernels, old_cells + first, new_cells + first);
           mask != 0; mask &= mask - 1) {
        const unsigned cell = first + static_cast<unsigned>(std::countr_zero(mask));
        const unsigned old_code = old_cells[cell];
        const unsigned new_code = new_cells[cell];
        *removed_end = cell << 8 | old_code;
        removed_end += old_code != 0 ? 1 : 0;
        *added_end = cell << 8 | new_code;
        added_end += new_code != 0 ? 1 : 0;
      }
      std::memcpy(old_cells + first, new_cells + first, 64);
    }
    return {{{removed_.data(), removed_end}, {added_.data(), added_end}}};
  }

  InputLayout layout_;
  Network network_;
  std::vector<std::uint8_t> cells_;
  std::vector<Entry> entries_;
  std::vector<unsigned> removed_;
  std::vector<unsigned> added_;
  Outputs outputs_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
