#pragma once

#include <any>
#include <map>
#include <utility>

#include "graph/components.hpp"
#include "topoforge/metrics.hpp"

namespace topoforge {

/// A graph's largest component while its figures are measured. Many figures come from one search,
/// so it keeps each intermediate result for the next figure that needs it.
class Measurer {
 public:
  /// `components` are those of `simple`. They and the options must outlive the measurer.
  Measurer(EdgeList simple, const Components& components, const MetricOptions& options)
      : whole_(std::move(simple)), components_(components), options_(options) {}

  /// Lets the figures see the attributes of the graph.
  void add_attributes(LoadedGraph whole) {
    keep_nodes(whole, components_.nodes_of_largest());
    attributed_ = std::move(whole);
  }
  /// The component with its attributes. It is empty unless some were added.
  [[nodiscard]] const LoadedGraph& attributed() const { return attributed_; }

  [[nodiscard]] const MetricOptions& options() const { return options_; }
  [[nodiscard]] Seed seed() const { return options_.distances.seed; }
  [[nodiscard]] Count nodes() const { return components_.largest_nodes(); }
  [[nodiscard]] Count edges() const { return components_.largest_edges(); }

  const Graph& graph() { return once(build_graph); }
  const Graph& undirected() { return whole_.directed ? once(build_undirected) : graph(); }

  /// The result of `compute(*this)`, which runs only the first time.
  template <class Result>
  const Result& once(Result (*compute)(Measurer&)) {
    std::any& result = results_[reinterpret_cast<Key>(compute)];
    if (!result.has_value()) result = compute(*this);
    return std::any_cast<const Result&>(result);
  }

  /// The result of `compute`, or null if no figure has needed it.
  template <class Result>
  const Result* if_computed(Result (*compute)(Measurer&)) {
    return std::any_cast<Result>(&results_[reinterpret_cast<Key>(compute)]);
  }

 private:
  using Key = void (*)();

  static EdgeList cut_out_component(Measurer& self) {
    keep_largest_component(self.whole_, self.components_);
    return std::move(self.whole_);
  }
  static Graph build_graph(Measurer& self) { return Graph(self.once(cut_out_component)); }
  static Graph build_undirected(Measurer& self) {
    return Graph(without_direction(self.once(cut_out_component)));
  }

  EdgeList whole_;
  LoadedGraph attributed_;
  const Components& components_;
  const MetricOptions& options_;
  std::map<Key, std::any> results_;
};

}  // namespace topoforge
