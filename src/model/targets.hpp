#pragma once

#include <memory>
#include <mutex>

#include "graph/components.hpp"
#include "measure/distance/path_summary.hpp"
#include "measure/local/cores.hpp"
#include "measure/measurer.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// Measures the largest component of a simple graph. One thread may ask for the targets while
/// others ask for the outline.
class ComponentSurvey {
 public:
  /// What a model's cells need too. Both ignore direction.
  struct Outline {
    /// Of the component's nodes, in rising order.
    Onion onion;
    PathSummary paths;
  };

  /// `components` must outlive the survey.
  ComponentSurvey(EdgeList simple, const Components& components)
      : component_(std::make_unique<Measurer>(std::move(simple), components, options_)) {}

  /// Measured by the first thread that asks.
  const Outline& outline();
  /// Can be called once, since it frees all but the outline.
  Targets targets();

 private:
  MetricOptions options_;
  std::unique_ptr<Measurer> component_;
  std::once_flag is_outlined_;
  Outline outline_;
};

/// Writes the coreness and layer of the largest component's nodes to `nodes`, which has an entry
/// for each node of the graph.
void copy_onion(const Onion& onion, const Components& components, std::span<NodeRun> nodes);

}  // namespace topoforge
