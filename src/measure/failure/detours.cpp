// The shortest way round each link, by breadth-first search from both of its ends. Each step grows
// the ball whose frontier has fewer arcs, and the first node that both reach closes a shortest
// detour. Two balls of half the radius are far smaller than one, and a hub's long list is seldom
// read: its neighbours are marked once for all of its links, and the search comes to them.
//
// The work for a link ranges from a few arcs to the whole graph, as in a ring. So ever larger
// samples of the links are searched, each of which predicts the cost of the next.

#include "measure/failure/detours.hpp"

#include <numeric>
#include <optional>

#include "base/random.hpp"
#include "base/sort.hpp"
#include "measure/failure/cuts.hpp"
#include "topoforge/statistics.hpp"

namespace topoforge {
namespace {

class alignas(64) DetourSearch {
 public:
  explicit DetourSearch(const Adjacency& adjacency)
      : adjacency_(adjacency), marks_(adjacency.size(), unmarked) {}

  /// The arcs that all searches so far have scanned.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  Count detour_of(Edge link) {
    if (link.source != source_) mark_around(link.source);
    // The ball around the source starts with a radius of 1, less the link's other end.
    const std::size_t neighbours = adjacency_.size_of(source_);
    around_source_.restart(neighbours, arcs_around_source_);
    around_target_.nodes.assign(1, link.target);
    around_target_.restart(1, adjacency_.size_of(link.target));
    marks_[link.target] = near_target;

    Count hops = 2;
    for (;; ++hops) {
      Ball& ball = around_source_.arcs < around_target_.arcs ? around_source_ : around_target_;
      if (ball.arcs == 0) hops = 0;
      if (hops == 0 || grows_into_other(ball)) break;
    }

    for (const NodeId node : std::span(around_source_.nodes).subspan(neighbours))
      marks_[node] = unmarked;
    for (const NodeId node : around_target_.nodes) marks_[node] = unmarked;
    marks_[link.target] = near_source;
    return hops;
  }

 private:
  enum Mark : std::uint8_t { unmarked, near_source, near_target, is_source };

  struct Ball {
    Mark mark;
    std::vector<NodeId> nodes;
    /// Where the outermost nodes begin, and how many arcs they have.
    std::size_t frontier = 0;
    std::size_t arcs = 0;

    void restart(std::size_t first_nodes, std::size_t their_arcs) {
      nodes.resize(first_nodes);
      frontier = 0;
      arcs = their_arcs;
    }
  };

  void mark_around(NodeId source) {
    if (source_ != no_node) {
      for (const NodeId node : adjacency_[source_]) marks_[node] = unmarked;
      marks_[source_] = unmarked;
    }
    source_ = source;
    marks_[source] = is_source;
    around_source_.nodes.assign(adjacency_[source].begin(), adjacency_[source].end());
    for (const NodeId node : around_source_.nodes) marks_[node] = near_source;
    arcs_around_source_ = arcs_of(around_source_.nodes);
  }

  [[nodiscard]] std::size_t arcs_of(std::span<const NodeId> nodes) const {
    std::size_t arcs = 0;
    for (const NodeId node : nodes) arcs += adjacency_.size_of(node);
    return arcs;
  }

  /// Grows the ball by a hop, and stops at once if it meets the other.
  bool grows_into_other(Ball& ball) {
    const Mark other = ball.mark == near_source ? near_target : near_source;
    const std::size_t end = ball.nodes.size();
    for (std::size_t place = ball.frontier; place < end; ++place) {
      const NodeId node = ball.nodes[place];
      if (marks_[node] == other) continue;  // The link's target, among the source's neighbours.
      if (place + 2 < end) prefetch_line(adjacency_[ball.nodes[place + 2]].data());
      for (const NodeId neighbour : adjacency_[node]) {
        ++work_;
        if (marks_[neighbour] == other) return true;
        if (marks_[neighbour] != unmarked) continue;
        marks_[neighbour] = ball.mark;
        ball.nodes.push_back(neighbour);
      }
    }
    ball.frontier = end;
    ball.arcs = arcs_of(std::span(ball.nodes).subspan(end));
    return false;
  }

  const Adjacency& adjacency_;
  Buffer<Mark> marks_;
  NodeId source_ = no_node;
  std::size_t arcs_around_source_ = 0;
  Ball around_source_{near_source};
  Ball around_target_{near_target};
  std::uint64_t work_ = 0;
};

struct Detours {
  std::vector<Count> hops;
  std::uint64_t work = 0;
};

Detours search_detours(const Adjacency& adjacency, std::span<const Edge> links) {
  Detours found{std::vector<Count>(links.size())};
  std::vector<std::optional<DetourSearch>> searches(thread_count());
  parallel_chunks(links.size(), 1 + links.size() / 256, [&](std::size_t begin, std::size_t end) {
    std::optional<DetourSearch>& search = searches[thread_index()];
    if (!search) search.emplace(adjacency);
    for (std::size_t link = begin; link < end; ++link)
      found.hops[link] = search->detour_of(links[link]);
  });
  for (const auto& search : searches) found.work += search ? search->work() : 0;
  return found;
}

/// Each from its end of higher degree.
Buffer<Edge> links_on_cycles(const Adjacency& adjacency) {
  const Cuts cuts = find_cuts(adjacency);
  const auto rank = [&](NodeId node) { return pack_key(adjacency.size_of(node), node); };
  Buffer<Edge> links;
  links.reserve(adjacency.values.size() / 2);
  for (NodeId node = 0; node < adjacency.size(); ++node) {
    for (const NodeId other : adjacency[node]) {
      if (rank(other) < rank(node) && (cuts.bridges == 0 || !cuts.is_bridge({node, other})))
        links.push_back({node, other});
    }
  }
  return links;
}

}  // namespace

std::vector<Count> detours_of(const Adjacency& adjacency, std::span<const Edge> links) {
  return search_detours(adjacency, links).hops;
}

Estimate mean_detour(const Adjacency& adjacency, Seed seed, double work_limit) {
  constexpr std::size_t first_sample = 32;
  constexpr std::size_t growth = 16;
  const Buffer<Edge> links = links_on_cycles(adjacency);
  Random random(seed);
  std::size_t size = std::min(first_sample, links.size());
  while (size < links.size()) {
    std::vector<Edge> sample;  // One link from each of `size` equal stretches of the list.
    for (std::size_t stretch = 0; stretch < size; ++stretch)
      sample.push_back(links[(stretch * links.size() + random.below(links.size())) / size]);
    const auto [hops, work] = search_detours(adjacency, sample);
    const auto affordable = static_cast<std::size_t>(work_limit / ratio(work, size));
    // Where only an estimate is to be had, a quarter of the work gives one that is close enough.
    const std::size_t target = affordable >= links.size() ? links.size() : affordable / 4;
    if (target < links.size() && target < 2 * size) {
      Moments moments;
      for (const Count detour : hops) moments.add(detour);
      return {moments.mean(), moments.standard_error()};
    }
    size = std::min(growth * size, target);
  }
  const std::vector<Count> hops = detours_of(adjacency, links);
  return {ratio(std::reduce(hops.begin(), hops.end(), 0.0), hops.size())};
}

}  // namespace topoforge
