// A stitch swaps the ends of two links that face each other across a seam, and so keeps all
// degrees. Stitches are spread evenly along the seam, and each takes the pair that adds least to
// the links' lengths and detours. Trees have no link to spare, and get a new one for each seam.

#include "sample/rescale/quilt.hpp"

#include <algorithm>
#include <numeric>

#include "measure/failure/detours.hpp"

namespace topoforge {
namespace {

using Link = Network::Link;

/// Stitches come from so many layers of links beside a seam, and take at most this share of a
/// layer.
constexpr double border_layers = 8;
constexpr double most_stitched_share = 0.5;
/// One stitch in so many may reach inland.
constexpr std::size_t stitches_per_long_one = 4;

/// Bridges are spared, and so are triangles where they are rare.
Count least_stitched_detour(std::span<const Count> detours) {
  const auto longer = std::ranges::count_if(detours, [](Count hops) { return hops > 2; });
  return longer > std::ranges::count(detours, 2) ? 3 : 2;
}

}  // namespace

/// Makes the stitches of one sewing.
class Quilt::Needle {
 public:
  Needle(const Quilt& quilt, double tightness, Random random)
      : quilt_(quilt),
        tightness_(tightness),
        random_(random),
        network_(quilt.all_),
        is_stitched_(network_.links.size()) {}

  Network sew() && {
    for (const Seam& seam : quilt_.seams_) quilt_.is_forest_ ? tie(seam) : sew(seam);
    network_.simplify();
    network_.connect(random_);
    return std::move(network_);
  }

 private:
  /// The nearest to the cut among ever fewer random links, as the tightness rises from 1 to 2.
  Count draw_inland(const MapCut& cut, int side) {
    const std::span<const Count> links = quilt_.links_beside(cut, side);
    Count nearest = random_.pick(links);
    for (auto rivals = std::llround(std::pow(links.size(), 2 - std::max(tightness_, 1.0)));
         rivals > 1; --rivals) {
      nearest = std::ranges::min(nearest, random_.pick(links), {},
                                 [&](Count link) { return quilt_.depth(link, cut, side); });
    }
    return nearest;
  }

  void tie(const Seam& seam) {
    Link link = network_.links[draw_inland(seam.cut, 0)];
    link.target = network_.links[draw_inland(seam.cut, 1)].target;
    network_.links.push_back(link);
  }

  void sew(const Seam& seam) {
    const auto& [low, high] = seam.borders;
    const double most = most_stitched_share / border_layers *
                        static_cast<double>(std::min(low.size(), high.size()));
    const auto stitches = std::max<std::size_t>(
        static_cast<std::size_t>(std::min(tightness_, 1.0) * most + random_.unit()), 1);
    const auto stretch_of = [&](std::span<const Count> border, std::size_t index) {
      const std::size_t first = index * border.size() / stitches;
      return border.subspan(first, (index + 1) * border.size() / stitches - first);
    };
    const std::size_t first_long = random_.below(std::min(stitches, stitches_per_long_one));
    for (std::size_t index = 0; index < stitches; ++index) {
      if (tightness_ > 1 && index % stitches_per_long_one == first_long) {
        stitch_best(std::array{draw_inland(seam.cut, 0)}, std::array{draw_inland(seam.cut, 1)});
      } else {
        stitch_best(stretch_of(low, index), stretch_of(high, index));
      }
    }
    if (tightness_ <= 2) return;
    const double spare = ratio(quilt_.links_beside(seam.cut, 1).size(), stitches_per_long_one);
    for (auto left = static_cast<std::size_t>(std::pow(1 + spare, tightness_ - 2) - random_.unit());
         left > 0; --left)
      stitch_best(std::array{draw_inland(seam.cut, 0)}, std::array{draw_inland(seam.cut, 1)});
  }

  [[nodiscard]] double length(NodeId from, NodeId to) const {
    return std::sqrt(squared_chord(quilt_.layout_.turned[from], quilt_.layout_.turned[to]));
  }

  /// The two new links' length, and whether the second link must be turned round for it.
  [[nodiscard]] std::pair<double, bool> shortest_stitch(const Link& near, const Link& far) const {
    const std::pair straight(length(near.source, far.target) + length(far.source, near.target),
                             false);
    if (network_.is_bipartite || far.kind == Network::Kind::one_way) return straight;
    return std::min(straight,
                    {length(near.source, far.source) + length(far.target, near.target), true});
  }

  void stitch_best(std::span<const Count> low, std::span<const Count> high) {
    double least = INFINITY;
    std::optional<std::pair<Count, Count>> best;
    for (const Count near : low) {
      for (const Count far : high) {
        if (is_stitched_[near] || is_stitched_[far]) continue;
        // A stitch joins two rings, and each of their links then has the detour of both.
        const double ring = quilt_.detours_[near] + quilt_.detours_[far];
        const double cost =
            shortest_stitch(network_.links[near], network_.links[far]).first * ring * ring;
        if (cost < least) std::tie(least, best) = std::pair(cost, std::pair(near, far));
      }
    }
    if (!best) return;
    Link& near = network_.links[best->first];
    Link& far = network_.links[best->second];
    if (shortest_stitch(near, far).second) std::swap(far.source, far.target);
    std::swap(near.target, far.target);
    is_stitched_[best->first] = is_stitched_[best->second] = true;
  }

  const Quilt& quilt_;
  double tightness_;
  Random random_;
  Network network_;
  std::vector<bool> is_stitched_;
};

Quilt::Quilt(std::span<const Network* const> tiles, std::span<const Place> drawing,
             std::span<const Place> map, int dimension, Random& random)
    : all_(tiles[0]->blank()), is_forest_(tiles[0]->is_tree()), dimension_(dimension) {
  // Copies of one tile follow each other, and share what is measured.
  std::vector<std::vector<Place>> own_drawings;
  std::vector<std::span<const Place>> drawings;
  std::vector<Count> detours;
  Count least_detour = 0;
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const Network& tile = *tiles[index];
    if (index == 0 || tiles[index - 1] != &tile) {
      const EdgeList links = tile.without_direction();
      detours = detours_of(Graph(links).out(), links.edges);
      least_detour = tile.is_tree() ? 0 : least_stitched_detour(detours);
      std::vector<Place>& own = own_drawings.emplace_back();
      for (const Network::Node& node : tile.nodes) own.push_back(drawing[node.origin]);
    }
    drawings.emplace_back(own_drawings.back());
    std::vector<Count> links;
    for (Count link = 0; link < detours.size(); ++link) {
      if (detours[link] >= least_detour)
        links.push_back(static_cast<Count>(all_.links.size()) + link);
    }
    stitchable_.append(links);
    detours_.insert(detours_.end(), detours.begin(), detours.end());
    all_.append(tile);
  }
  // With ends of one colour first, a swap keeps the colours apart.
  for (Link& link : all_.links) {
    if (link.kind != Network::Kind::one_way && all_.nodes[link.source].colour != 0)
      std::swap(link.source, link.target);
  }
  layout_ = lay_over(map, drawings, random);
  all_.places = std::move(layout_.places);
  seams_.resize(layout_.cuts.size());
  parallel_for(seams_.size(), [&](std::size_t cut) { seams_[cut] = seam_at(layout_.cuts[cut]); });
}

std::span<const Count> Quilt::links_beside(const MapCut& cut, int side) const {
  const Count first = stitchable_.starts[side == 0 ? cut.first : cut.middle];
  const Count end = stitchable_.starts[side == 0 ? cut.middle : cut.end];
  return std::span(stitchable_.values).subspan(first, end - first);
}

double Quilt::coordinate(Count link, int axis) const {
  const auto [source, target, kind] = all_.links[link];
  return layout_.turned[source][axis] + layout_.turned[target][axis];
}

double Quilt::depth(Count link, const MapCut& cut, int side) const {
  return (side == 0 ? -1 : 1) * coordinate(link, cut.across);
}

Quilt::Seam Quilt::seam_at(const MapCut& cut) const {
  Seam seam{cut, {}};
  for (const int side : {0, 1}) {
    const std::span<const Count> links = links_beside(cut, side);
    const double layer = std::pow(links.size(), 1 - 1.0 / dimension_);
    std::vector<Count>& border = seam.borders[side];
    border.resize(std::min(static_cast<std::size_t>(border_layers * layer), links.size()));
    std::ranges::partial_sort_copy(links, border, [&](Count one, Count other) {
      return std::pair(depth(one, cut, side), one) < std::pair(depth(other, cut, side), other);
    });
    std::ranges::stable_sort(border, {}, [&](Count link) { return coordinate(link, cut.along); });
  }
  return seam;
}

Network Quilt::sewn(double tightness, Random random) const {
  return Needle(*this, tightness, random).sew();
}

}  // namespace topoforge
