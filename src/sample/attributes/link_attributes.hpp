#pragma once

#include "topoforge/sample.hpp"

namespace topoforge {

/// Draws each of the model's attributes of edges that the sample lacks. Near O(n + m).
void draw_link_attributes(const Model& model, Seed seed, Sample& sample);

}  // namespace topoforge
