// A search engine for variants that are selected at run time.
#pragma once

#include <anychess/detail/evaluation/feature_extractor.hpp>
#include <anychess/detail/game/variant_registry.hpp>
#include <anychess/engine/engine.hpp>
#include <anychess/game/any_game.hpp>

#include <map>
#include <memory>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

ANYCHESS_COLD inline Error make_repertoire_error(std::string_view variant_name) {
  return {Cause::variant, 0, "Variant ", quote(variant_name),
          " is not in the engine's repertoire."};
}

}  // namespace detail

/// The variant types that an `AnyEngine` can search. `repertoire_of` creates one. A size class
/// stands for every dynamic variant that it holds.
class Repertoire {
 public:
  void add(const Repertoire& other) {
    engines_.insert(other.engines_.begin(), other.engines_.end());
    networks_.insert(other.networks_.begin(), other.networks_.end());
  }

  /// Engines that are then created evaluate the rules of `network` with it, in place of any earlier
  /// network for them.
  void add_network(const Network& network) {
    networks_.insert_or_assign(get_parameters(network).fingerprint, network);
  }

  void remove_networks() { networks_.clear(); }

  /// The network for the variant of `game`, or null.
  const Network* find_network(const AnyGame& game) const {
    if (networks_.empty() || !contains(game)) return nullptr;
    const detail::NetworkShape shape = get_network_shape(*this, game);
    const auto found = networks_.find(shape.fingerprint);
    return found != networks_.end() && validate_shape(found->second, shape) ? &found->second
                                                                            : nullptr;
  }

  /// Whether `network` fits the variant of `game`.
  Result<> validate_network(const Network& network, const AnyGame& game) const {
    if (!contains(game)) return detail::make_repertoire_error(game.variant_name());
    return validate_shape(network, get_network_shape(*this, game));
  }

  bool contains(const AnyGame& game) const {
    return engines_.contains(get_variant_id(game)->type_id);
  }

 private:
  friend class AnyEngine;
  template <class... V>
  friend Repertoire repertoire_of();

  /// These require a variant of the repertoire.
  friend detail::NetworkShape get_network_shape(const Repertoire& repertoire, const AnyGame& game) {
    const detail::VariantInfo& info = *get_variant_id(game);
    return repertoire.engines_.at(info.type_id).compute_network_shape(info);
  }
  friend std::unique_ptr<detail::FeatureExtractor> make_feature_extractor(
      const Repertoire& repertoire, const AnyGame& game) {
    const detail::VariantInfo& info = *get_variant_id(game);
    return repertoire.engines_.at(info.type_id).make_feature_extractor(info);
  }

  struct WorkerFactory {
    /// `network` is null, or fits the variant.
    std::unique_ptr<detail::Worker> (*make_worker)(detail::SharedSearchState& shared,
                                                   const detail::VariantInfo& info,
                                                   const Network* network);
    void (*set_root_position)(detail::Worker& worker, const AnyGame& game);
    detail::NetworkShape (*compute_network_shape)(const detail::VariantInfo& info);
    std::unique_ptr<detail::FeatureExtractor> (*make_feature_extractor)(
        const detail::VariantInfo& info);
  };

  template <class V>
  void add_variant() {
    using detail::get_rule_set;
    using detail::VariantInfo;
    using Worker = detail::WorkerImpl<V, NetworkEvaluation<V>>;
    WorkerFactory& factory = engines_[&detail::type_tag<V>];
    factory.make_worker = [](detail::SharedSearchState& shared, const VariantInfo& info,
                             const Network* network) -> std::unique_ptr<detail::Worker> {
      NetworkEvaluation<V> evaluation(get_rule_set<V>(info));
      if (network != nullptr) (void)evaluation.set_network(*network);
      return std::make_unique<Worker>(get_rule_set<V>(info), shared, evaluation);
    };
    factory.compute_network_shape = [](const VariantInfo& info) {
      return detail::compute_network_shape<V>(get_rule_set<V>(info));
    };
    factory.make_feature_extractor =
        [](const VariantInfo& info) -> std::unique_ptr<detail::FeatureExtractor> {
      return std::make_unique<detail::FeatureExtractorImpl<V>>(get_rule_set<V>(info));
    };
    factory.set_root_position = [](detail::Worker& worker, const AnyGame& game) {
      static_cast<Worker&>(worker).set_root_position(*game.as<V>());
    };
  }

  /// By `VariantInfo::type_id`.
  std::map<const void*, WorkerFactory> engines_;
  /// By the fingerprint of their rules.
  std::map<std::uint64_t, Network> networks_;
};

/// Instantiates the engine for each of `V`, which takes some seconds per variant. A program with
/// many variants builds fastest with one call per translation unit, combined by `Repertoire::add`.
template <class... V>
Repertoire repertoire_of() {
  Repertoire repertoire;
  (repertoire.add_variant<V>(), ...);
  return repertoire;
}

/// Has the interface and the speed of `Engine`. It rejects a game whose variant is not in its
/// repertoire.
class AnyEngine : public EngineControls {
 public:
  explicit AnyEngine(Repertoire repertoire, const EngineOptions& options = {})
      : EngineControls(options), repertoire_(std::move(repertoire)) {}

  /// Creates the workers for the variant of `game`, which takes some milliseconds. A search does
  /// so if necessary, but within its own time limit.
  Result<> prepare(const AnyGame& game) {
    if (!repertoire_.contains(game)) return detail::make_repertoire_error(game.variant_name());
    const detail::SharedVariantInfo& variant = get_shared_info(game);
    if (variant == prepared_variant_) return {};
    get_pool().stop_and_wait();
    // Two dynamic variants may have the same type and the same keys, so they share no table.
    if (std::exchange(prepared_variant_, nullptr) != nullptr) get_pool().shared.table.clear();
    const auto make_worker = repertoire_.engines_[variant->type_id].make_worker;
    const Network* const network = repertoire_.find_network(game);
    get_pool().create_workers(
        [&](detail::SharedSearchState& shared) { return make_worker(shared, *variant, network); },
        variant);
    prepared_variant_ = variant;
    return {};
  }

  Result<Analysis> search(const AnyGame& game, const Limits& limits,
                          const Listener& listener = {}) {
    if (const auto result = prepare_search(game, limits); !result) return result.error();
    return get_pool().search(limits, listener);
  }

  Result<> start(const AnyGame& game, Limits limits, Listener listener = {}) {
    if (const auto result = prepare_search(game, limits); !result) return result;
    if (get_pool().start_search(std::move(limits), std::move(listener)))
      return Error{Cause::range, 0, "The system cannot start another thread."};
    return {};
  }

 private:
  Result<> prepare_search(const AnyGame& game, const Limits& limits) {
    const Duration start_time = get_steady_time();
    if (const auto result = prepare(game); !result) return result;
    get_pool().prepare_search(limits, start_time, [&](detail::Worker& worker) {
      repertoire_.engines_[prepared_variant_->type_id].set_root_position(worker, game);
    });
    return {};
  }

  Repertoire repertoire_;
  detail::SharedVariantInfo prepared_variant_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
