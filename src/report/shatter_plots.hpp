#pragma once

#include <span>
#include <string>

#include "topoforge/shatter.hpp"

namespace topoforge {

struct TitledShattering {
  std::string title;
  ShatterResult result;
};

/// An SVG of the diameter, the giant and the reachable pairs at every stage of every run, with the
/// shattering point marked (Figure 2 of Appel et al.). `reference` may be null.
std::string plot_shattering(const TitledShattering& graph, const TitledShattering* reference);

/// A self-contained HTML page with a dot for each graph in the six panels of their Figure 3.
std::string shatter_report(std::span<const TitledShattering> graphs);

}  // namespace topoforge
