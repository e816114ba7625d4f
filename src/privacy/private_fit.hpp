#pragma once

#include "privacy/noise.hpp"
#include "topoforge/model.hpp"

namespace topoforge {

/// fit_private_model() with any source of noise, for tests. Whoever can repeat the bits can take
/// the noise off again, so this is in no installed header, and no tool may call it.
FittedModel fit_with_noise_from(RandomBits bits, const EdgeList& graph, double epsilon,
                                ModelKind kind);

}  // namespace topoforge
