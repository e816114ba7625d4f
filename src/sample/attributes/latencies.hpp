#pragma once

#include "sample/attributes/locations.hpp"
#include "topoforge/sample.hpp"

namespace topoforge {

/// Moves the nodes of a connected graph until its links and paths are as long as the geography
/// says. The work is bounded, and a large graph, whose lengths chance moves little, is left as it
/// is.
void polish_places(const EdgeList& graph, Locations& locations, double effort, Seed seed);

/// Gives a sample the attributes that go with its places. Latencies that it has already go to the
/// links by their lengths, and with some `effort` are then steered to the geography's.
void add_places(const Geography& geography, const Places& places, double effort, Seed seed,
                Sample& sample);

}  // namespace topoforge
