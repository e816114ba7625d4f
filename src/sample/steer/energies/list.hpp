#pragma once

#include "sample/steer/annealer.hpp"
#include "sample/steer/energies/attack.hpp"
#include "sample/steer/energies/cuts.hpp"
#include "sample/steer/energies/degree_correlations.hpp"
#include "sample/steer/energies/link_lengths.hpp"
#include "sample/steer/energies/onion_layers.hpp"
#include "sample/steer/energies/parity.hpp"
#include "sample/steer/energies/path_length.hpp"
#include "sample/steer/energies/squares.hpp"
#include "sample/steer/energies/triangles.hpp"
#include "sample/steer/energies/twins.hpp"

namespace topoforge {

/// The energies of the faithful sampler, from the cheapest to the costliest.
using FaithfulAnnealer =
    Annealer<OnionEnergy, PathEnergy, AttackEnergy, ParityEnergy, LengthEnergy, CorrelationEnergy,
             TriangleEnergy, TwinEnergy, SquareEnergy, CutEnergy>;

}  // namespace topoforge
