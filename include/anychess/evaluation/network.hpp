// A trained evaluation network, and its file format. docs/training.md describes both.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/simd/network_kernels.hpp>
#include <anychess/detail/utility/binary_format.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/evaluation/weight.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The largest variant's network has about 33 MB.
inline constexpr std::size_t max_network_size = std::size_t{64} << 20;

namespace detail {

/// What a network must match to evaluate a variant.
struct NetworkShape {
  std::uint64_t fingerprint = 0;
  std::uint32_t weight_count = 0;
  std::uint32_t row_count = 0;
  std::uint32_t player_count = 0;

  bool operator==(const NetworkShape&) const = default;
};

struct NetworkParameters {
  std::string variant_name;
  std::uint64_t fingerprint = 0;
  /// They replace those of the default evaluation. Each value fits 16 bits.
  std::vector<Weight> weights{};
  /// Each value fits 8 bits.
  std::vector<WeightRow> input_rows{};
  /// For each player, by the number of turns until they move.
  std::vector<WeightRow> output_rows{};

  NetworkShape get_shape() const {
    return {fingerprint, static_cast<std::uint32_t>(weights.size()),
            static_cast<std::uint32_t>(input_rows.size()),
            static_cast<std::uint32_t>(output_rows.size())};
  }
};

}  // namespace detail

/// An immutable value. Copies share the weights, and threads may share a copy.
class Network {
 public:
  /// For the trainer.
  explicit Network(detail::NetworkParameters parameters)
      : parameters_(std::make_shared<const detail::NetworkParameters>(std::move(parameters))) {}

  /// Rejects a damaged file, or one of a later format.
  ANYCHESS_COLD static Result<Network> read(std::string_view bytes) {
    detail::ByteReader reader(bytes);
    if (reader.take_bytes(magic.size()) != magic)
      return Error{bytes.empty() ? Cause::empty : Cause::syntax, 0,
                   "The file is not an anychess network."};
    if (bytes.size() > max_network_size)
      return Error{Cause::length, 0, "The network exceeds ", max_network_size, " bytes."};
    if (!detail::has_valid_checksum(bytes))
      return Error{Cause::syntax, bytes.size(),
                   "The network is damaged or incomplete: its checksum does not match."};
    if (const auto version = reader.take_integer<std::uint32_t>(); version != format_version)
      return Error{Cause::version,
                   magic.size(),
                   "The network has format ",
                   version,
                   "; this release reads format ",
                   format_version,
                   '.'};
    return read_parameters(reader);
  }

  /// The contents of its file.
  ANYCHESS_COLD std::string write() const {
    using detail::append_integer;
    std::string bytes(magic);
    const detail::NetworkShape shape = parameters_->get_shape();
    append_integer(bytes, format_version);
    append_integer(bytes, shape.fingerprint);
    for (const std::uint32_t count : {shape.weight_count, shape.row_count, shape.player_count,
                                      static_cast<std::uint32_t>(get_variant_name().size())})
      append_integer(bytes, count);
    bytes += get_variant_name();
    for (const Weight weight : parameters_->weights)
      for (const int value : {weight.opening(), weight.ending()})
        append_integer(bytes, static_cast<std::int16_t>(value));
    write_rows<std::int8_t>(parameters_->input_rows, bytes);
    write_rows<std::int16_t>(parameters_->output_rows, bytes);
    detail::append_checksum(bytes);
    return bytes;
  }

  /// The name under which it was trained. Only the rules decide which variants it fits.
  const std::string& get_variant_name() const { return parameters_->variant_name; }

  friend const detail::NetworkParameters& get_parameters(const Network& network) {
    return *network.parameters_;
  }

 private:
  static constexpr std::string_view magic = "anychess-network";
  static constexpr std::uint32_t format_version = 1;

  static Result<Network> read_parameters(detail::ByteReader reader) {
    detail::NetworkParameters parameters{{}, reader.take_integer<std::uint64_t>()};
    const auto weight_count = reader.take_integer<std::uint32_t>();
    const auto row_count = reader.take_integer<std::uint32_t>();
    const auto player_count = reader.take_integer<std::uint32_t>();
    parameters.variant_name = reader.take_bytes(reader.take_integer<std::uint32_t>());
    if (reader.get_remaining_size() !=
        4 * std::uint64_t{weight_count} +
            detail::hidden_unit_count * (row_count + 2 * std::uint64_t{player_count}) + 8)
      return Error{Cause::syntax, 0, "The network's size does not match its header."};
    for (std::uint32_t index = 0; index < weight_count; ++index) {
      const auto opening = reader.take_integer<std::int16_t>();
      parameters.weights.emplace_back(opening, reader.take_integer<std::int16_t>());
    }
    parameters.input_rows = read_rows<std::int8_t>(reader, row_count);
    parameters.output_rows = read_rows<std::int16_t>(reader, player_count);
    for (const detail::WeightRow& row : parameters.output_rows)
      for (unsigned unit = 0; unit < detail::hidden_unit_count; ++unit)
        if (std::abs(static_cast<std::int16_t>(row.get_unit(unit))) > detail::max_output_weight)
          return Error{Cause::range, 0, "An output weight of the network exceeds ",
                       detail::max_output_weight, '.'};
    return Network(std::move(parameters));
  }

  template <class Stored>
  static std::vector<detail::WeightRow> read_rows(detail::ByteReader& reader, std::size_t count) {
    std::vector<detail::WeightRow> rows(count);
    for (detail::WeightRow& row : rows)
      for (unsigned unit = 0; unit < detail::hidden_unit_count; ++unit)
        row.set_unit(unit, static_cast<std::uint16_t>(reader.take_integer<Stored>()));
    return rows;
  }

  template <class Stored>
  static void write_rows(const std::vector<detail::WeightRow>& rows, std::string& bytes) {
    for (const detail::WeightRow& row : rows)
      for (unsigned unit = 0; unit < detail::hidden_unit_count; ++unit)
        detail::append_integer(bytes, static_cast<Stored>(row.get_unit(unit)));
  }

  std::shared_ptr<const detail::NetworkParameters> parameters_;
};

namespace detail {

ANYCHESS_COLD inline Result<> validate_shape(const Network& network, const NetworkShape& expected) {
  const NetworkShape shape = get_parameters(network).get_shape();
  if (shape.fingerprint != expected.fingerprint)
    return Error{Cause::variant, 0, "The network was trained for other rules, named ",
                 quote(network.get_variant_name()), '.'};
  if (shape != expected)
    return Error{Cause::variant,
                 0,
                 "The network has ",
                 shape.weight_count,
                 " weights and ",
                 shape.row_count,
                 " inputs; expected ",
                 expected.weight_count,
                 " and ",
                 expected.row_count,
                 ". It was trained in another size class, or with other hooks."};
  return {};
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
