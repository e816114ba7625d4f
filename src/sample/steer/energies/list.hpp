#pragma once

#include "sample/steer/annealer.hpp"
#include "sample/steer/energies/degree_correlations.hpp"
#include "sample/steer/energies/onion_layers.hpp"
#include "sample/steer/energies/path_length.hpp"
#include "sample/steer/energies/triangles.hpp"

namespace topoforge {

/// The energies of the faithful sampler, from the cheapest to the costliest.
using FaithfulAnnealer = Annealer<OnionEnergy, PathEnergy, CorrelationEnergy, TriangleEnergy>;

}  // namespace topoforge
