#include "sample/exact.hpp"

#include "sample/swap/connect.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

std::optional<Misses> rewire(Links& links, bool is_largest, const Model& model,
                             const ExactOptions& options, Random& random) {
  if (links.list.edges.empty()) return std::nullopt;
  EdgeSwapper swapper(links.list, {links.group_of, links.group_of, links.two_way_count});
  if (!swapper.make_simple(random).empty()) {
    throw DataError("found no simple graph with the model's degrees and block counts");
  }
  if (!is_largest || !options.connect) return std::nullopt;
  if (!connect_by_swaps(swapper, random)) {
    throw DataError(
        "found no connected graph with the model's degrees and block counts; "
        "--method exact --no-connect gives one in pieces");
  }
  if (!options.effort) return std::nullopt;
  return steer(links, swapper, model.targets,
               {model.directed, *options.effort, random(), options.progress});
}

}  // namespace

ExactSample draw_exact(const Model& model, const ExactOptions& options) {
  Random random(options.seed);
  ExactSample sample{.graph = {model.nodes, model.directed}};
  Buffer<Edge>& edges = sample.graph.edges;
  for (const bool is_largest : {true, false}) {
    Links links = match_ends(model.structure, is_largest, random());
    if (const auto misses = rewire(links, is_largest, model, options, random))
      sample.misses = misses;
    links.restore_ids();
    links.append_edges(edges, model.directed);
  }
  return sample;
}

}  // namespace topoforge
