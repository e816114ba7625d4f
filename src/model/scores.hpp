#pragma once

#include "topoforge/model.hpp"

namespace topoforge {

/// The sum over ordered pairs of blocks of m_rs ln(m_rs / (W_r W_s)), in which W is a block's
/// node count or degree sum: equations 4, 8 and 9 of Kalmbach et al.
double log_likelihood(const Model& model);

/// The description length in nats, less the term for repeated edges, which the model cannot know.
double description_length_if_simple(const Model& model);

/// What repeated edges and loops add to the description length under any partition.
double description_length_of_repeats(const EdgeList& graph);

/// The model's counts with all blocks taken as one.
Model as_one_block(Model model);

}  // namespace topoforge
