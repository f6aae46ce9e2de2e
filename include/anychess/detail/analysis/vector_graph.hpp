// A set of vectors as a minimal acyclic automaton, with one layer of edges for each axis.
#pragma once

#include <anychess/board/vector.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Each vector is a path that starts and ends at node 0.
class VectorGraph {
 public:
  struct Edge {
    std::size_t from;
    int step;
    std::size_t to;
  };

  /// Requires a sorted, non-empty list.
  VectorGraph(std::span<const Vector> vectors, unsigned dimensions) : layers_(dimensions) {
    Nodes nodes;
    add_node(vectors, 0, nodes);
    for (const auto& layer : nodes) width_ = std::max(width_, layer.size());
  }

  const std::vector<std::vector<Edge>>& get_layers() const { return layers_; }
  /// The maximum number of nodes in a layer.
  std::size_t get_width() const { return width_; }

 private:
  using Branches = std::vector<std::pair<int, std::size_t>>;
  using Nodes = std::array<std::map<Branches, std::size_t>, max_axes>;

  /// The node for `vectors`, which are equal on the axes before `axis`.
  std::size_t add_node(std::span<const Vector> vectors, unsigned axis, Nodes& nodes) {
    if (axis == layers_.size()) return 0;
    Branches branches;
    for (std::size_t run_length = 0; !vectors.empty(); vectors = vectors.subspan(run_length)) {
      const int step = vectors.front()[axis];
      for (run_length = 1; run_length < vectors.size() && vectors[run_length][axis] == step;)
        ++run_length;
      branches.emplace_back(step, add_node(vectors.first(run_length), axis + 1, nodes));
    }
    const auto [node, is_new] = nodes[axis].emplace(branches, nodes[axis].size());
    if (is_new)
      for (const auto& [step, to] : branches) layers_[axis].push_back({node->second, step, to});
    return node->second;
  }

  std::vector<std::vector<Edge>> layers_;
  std::size_t width_ = 1;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
