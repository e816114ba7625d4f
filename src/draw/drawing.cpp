// Draws a graph as SVG. Nodes get positions from their places or from a layout, are scaled to the
// picture, and are moved apart where they would hide each other. The size of the nodes follows from
// their number, and the opacity of the edges from their total length, so that the picture holds
// about the same amount of ink for any graph.

#include "draw/drawing.hpp"

#include <fmt/compile.h>

#include <bitset>
#include <numbers>
#include <numeric>
#include <utility>

#include "draw/discs.hpp"
#include "draw/projection.hpp"
#include "draw/stress_layout.hpp"
#include "io/stream/markup.hpp"
#include "topoforge/error.hpp"

namespace topoforge {
namespace {

/// The first colours are Okabe and Ito's, which most colour-blind readers can tell apart. Further
/// hues are a golden angle apart.
std::string colour_of(BlockId block) {
  constexpr std::array first{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  if (block < first.size()) return first[block];
  std::string colour = "#";
  for (const int channel : {0, 1, 2}) {
    const double tint = std::cos(golden_angle * block - 2 * std::numbers::pi * channel / 3);
    const double strength = channel == 1 ? 0.8 : 1;  // Green looks lightest.
    colour += fmt::format("{:02x}", std::lround(strength * (90 + block % 3 * 30 + 85 * tint)));
  }
  return colour;
}

/// A coordinate in tenths of a pixel, which is fine enough and far cheaper to spell than a real.
long tenths(double pixels) {
  return std::lround(10 * pixels);
}

void append_point(std::string& text, char command, Position at) {
  fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}{} {}"), command, tenths(at.real()),
                 tenths(at.imag()));
}

class Drawing {
 public:
  Drawing(const EdgeList& graph, const DrawingOptions& options)
      : graph_(graph), options_(options), size_(options.width, options.height) {
    if (std::optional<Places> places = given_places(options.node_attributes)) {
      place_the_rest(*places, graph.edges);
      project(*places);
    } else {
      centres_ = stress_layout(graph, options.width / options.height);
      fit(Box::around(centres_));
    }
    choose_radii();
    separate_discs(centres_, radii_, by_degree_, Box{{}, size_}.widened(-radius_));
  }

  std::string markup() && {
    add(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {} {}" )"
        "font-family=\"sans-serif\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
        size_.real(), size_.imag(), tenths(size_.real()), tenths(size_.imag()));
    if (globe_) add_graticule();
    add_edges();
    add_nodes();
    if (options_.labels != nullptr) add_labels();
    return std::move(text_) + "</svg>\n";
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), pattern, std::forward<Values>(values)...);
  }

  [[nodiscard]] BlockId block_of(NodeId node) const {
    return options_.blocks.empty() ? 0 : options_.blocks[node];
  }
  [[nodiscard]] Position to_pixels(Position at) const {
    return size_ / 2.0 + (at - middle_) * scale_;
  }

  /// Of the cells of a coarse grid, which tells a map of two far coasts from one that is all land.
  [[nodiscard]] double filled_share() const {
    constexpr std::size_t side = 8;
    std::bitset<side * side> is_filled;
    for (const Position at : centres_) {
      is_filled.set(static_cast<std::size_t>(side * at.real() / size_.real()) * side +
                    static_cast<std::size_t>(side * at.imag() / size_.imag()));
    }
    return std::max(static_cast<double>(is_filled.count()), 1.0) / (side * side);
  }

  /// Hubs are larger, up to four times.
  void choose_radii() {
    std::vector<Count> degrees(graph_.node_count);
    for (const auto [source, target] : graph_.edges) ++degrees[source], ++degrees[target];
    by_degree_.resize(graph_.node_count);
    std::iota(by_degree_.begin(), by_degree_.end(), 0);
    std::ranges::stable_sort(by_degree_, std::greater(),
                             [&](NodeId node) { return degrees[node]; });
    const double side = std::sqrt(size_.real() * size_.imag()) * std::pow(filled_share(), 0.2);
    const double nodes = graph_.node_count + 1.0;
    radius_ = side * std::min(0.022 / std::pow(nodes, 0.27), 0.18 / std::sqrt(nodes));
    const double mean_degree = 2 * static_cast<double>(graph_.edges.size()) / nodes + 1;
    for (const Count degree : degrees)
      radii_.push_back(radius_ * std::min(std::pow((degree + 1) / mean_degree, 0.3), 4.0));
    for (double& radius : radii_) radius = std::max(radius, 0.8 * radius_);
  }

  void project(const Places& places) {
    std::vector<Place> framed = places.of_node;
    std::ranges::copy_if(options_.shared_frame, std::back_inserter(framed), is_somewhere);
    const Projection projection(places.surface, framed);
    for (const Place& place : framed) {
      if (!std::isfinite(squared_chord(place, {}))) throw DataError("x or y is too large to draw");
      centres_.push_back(projection.of(place));
    }
    const Box box = Box::around(centres_);
    centres_.resize(graph_.node_count);
    fit(box);
    if (places.surface == Surface::earth) globe_ = projection;
  }

  /// Turns the centres into pixels, so that `box` fills the picture.
  void fit(const Box& box) {
    const double margins = 0.1 * std::min(options_.width, options_.height);
    // Less than a metre on the Earth.
    const double least = 1e-6;
    middle_ = box.centre();
    scale_ = std::min((options_.width - margins) / std::max(box.width(), least),
                      (options_.height - margins) / std::max(box.height(), least));
    if (options_.is_cropped) {
      const auto cropped = [&](double extent, double most) {
        return std::round(std::clamp(extent * scale_ + margins, most / 3, most));
      };
      size_ = {cropped(box.width(), options_.width), cropped(box.height(), options_.height)};
    }
    for (Position& centre : centres_) centre = to_pixels(centre);
  }

  /// Parallels and meridians at round degrees, which tell where on the Earth the map is.
  void add_graticule() {
    constexpr std::array spacings{0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0};
    const double wanted = std::max(options_.width / 10, 50.0) / scale_;
    const double spacing = *std::lower_bound(spacings.begin(), spacings.end() - 1, wanted);
    const auto add_line = [&](Position from, Position to, double degrees, const char* sides) {
      if (!Box{{}, size_}.holds(from)) return;
      append_point(text_ += R"(<path stroke="#e6eaee" d=")", 'M', from);
      append_point(text_, 'L', to);
      add("\"/><text x=\"{}\" y=\"{}\">{:.4g}°{}</text>\n", tenths(from.real() + 3),
          tenths(from.imag() - 3), std::abs(degrees), degrees == 0 ? ' ' : sides[degrees < 0]);
    };
    text_ += "<g stroke-width=\"10\" font-size=\"90\" fill=\"#98a2ac\">\n";
    const auto half_turn = static_cast<int>(std::lround(180 / spacing));
    for (int line = 1 - half_turn; line <= half_turn; ++line) {
      const double degrees = spacing * line;
      const Position at = to_pixels(globe_->of(Coordinates{degrees, degrees}));
      add_line({at.real(), size_.imag()}, at.real(), degrees, "EW");
      if (std::abs(degrees) <= 90)
        add_line({0, at.imag()}, {size_.real(), at.imag()}, degrees, "NS");
    }
    text_ += "</g>\n";
  }

  /// From an edge's source to its target. On the Earth it takes the shorter way round.
  [[nodiscard]] Position course_of(Edge edge) const {
    const Position direct = centres_[edge.target] - centres_[edge.source];
    if (!globe_) return direct;
    return {std::remainder(direct.real(), globe_->world_width() * scale_), direct.imag()};
  }

  void add_edge(Edge edge, bool has_arrow) {
    const Position from = centres_[edge.source];
    const Position to = centres_[edge.target];
    const Position course = course_of(edge);
    append_point(text_ += "<path d=\"", 'M', from);
    append_point(text_, 'l', course);
    if (std::norm(from + course - to) > 1) {  // It leaves at one side and comes back at the other.
      append_point(text_, 'M', to - course);
      append_point(text_, 'l', course);
    }
    if (has_arrow && course != 0.0) {
      const Position forward = course / std::abs(course);
      const Position tip = to - forward * radii_[edge.target];
      append_point(text_, 'M', tip - forward * radius_ * Position(1.5, 0.6));
      append_point(text_, 'L', tip);
      append_point(text_, 'L', tip - forward * radius_ * Position(1.5, -0.6));
    }
    text_ += "\"/>\n";
  }

  /// An edge within a block has the block's colour, and lies above those between blocks.
  void add_edges() {
    constexpr std::size_t most_arrows = 3000;
    const double width = std::max(radius_ / 3.5, 0.6);
    double ink = 1;
    std::vector<std::pair<Count, Edge>> layered;
    for (const Edge edge : graph_.edges) {
      if (edge.source == edge.target) continue;
      ink += width * std::sqrt(std::norm(course_of(edge)));
      const bool is_inner = block_of(edge.source) == block_of(edge.target);
      layered.emplace_back(is_inner ? block_of(edge.source) + 1 : 0, edge);
    }
    std::ranges::sort(layered);
    const double opacity = 0.16 * std::pow(size_.real() * size_.imag() / ink, 0.7);
    add(R"(<g fill="none" stroke-width="{}" stroke-opacity="{:.3f}"><g>)", tenths(width),
        std::clamp(opacity, 0.02, 0.8));
    std::optional<Count> current;
    for (const auto& [layer, edge] : layered) {
      if (std::exchange(current, layer) != layer) {
        add("</g><g stroke=\"{}\">\n",
            layer == 0 || options_.blocks.empty() ? "#66707a" : colour_of(layer - 1));
      }
      add_edge(edge, graph_.directed && layered.size() <= most_arrows);
    }
    text_ += "</g></g>\n";
  }

  void add_nodes() {
    add("<g stroke=\"white\" stroke-width=\"{}\">\n", tenths(radius_ / 6));
    for (NodeId node = 0; node < graph_.node_count; ++node) {
      add(R"(<circle cx="{}" cy="{}" r="{}" fill="{}")", tenths(centres_[node].real()),
          tenths(centres_[node].imag()), tenths(radii_[node]), colour_of(block_of(node)));
      if (options_.labels == nullptr) {
        text_ += "/>\n";
      } else {
        add("><title>{}</title></circle>\n", escaped((*options_.labels)[node]));
      }
    }
    text_ += "</g>\n";
  }

  /// Prints the labels of the nodes of highest degree, each on the first side where it has room.
  void add_labels() {
    const double font_size = std::max(size_.imag() / 90, 11.0);
    constexpr std::size_t most_labels = 60;
    constexpr std::size_t longest_label = 40;
    // In a crowd they would hide more than they tell.
    const std::size_t count =
        std::min(by_degree_.size(), by_degree_.size() > 1000 ? 20 : most_labels);
    std::vector<Box> taken;
    for (const NodeId node :
         std::span(by_degree_).first(std::min(by_degree_.size(), std::size_t{300})))
      taken.push_back(Box{centres_[node], centres_[node]}.widened(radii_[node]));
    add("<g font-size=\"{}\" text-anchor=\"middle\" fill=\"#222\" stroke=\"white\" "
        "stroke-width=\"25\" stroke-linejoin=\"round\" paint-order=\"stroke\">\n",
        tenths(font_size));
    for (const NodeId node : std::span(by_degree_).first(count)) {
      const std::string_view label = (*options_.labels)[node];
      if (label.size() > longest_label) continue;
      const Position half(0.31 * font_size * static_cast<double>(label.size()), font_size / 2);
      const Position away = half + Position(1, 1) * (radii_[node] + 1.5);
      for (const Position offset :
           {Position(0, -away.imag()), {away.real(), 0}, {-away.real(), 0}, {0, away.imag()}}) {
        const Box box{centres_[node] + offset - half, centres_[node] + offset + half};
        const auto is_in_the_way = [&](const Box& other) { return box.meets(other); };
        if (!Box{half, size_ - half}.holds(box.centre()) ||
            std::ranges::any_of(taken, is_in_the_way))
          continue;
        taken.push_back(box);
        add("<text x=\"{}\" y=\"{}\">{}</text>\n", tenths(box.centre().real()),
            tenths(box.centre().imag() + 0.35 * font_size), escaped(label));
        break;
      }
    }
    text_ += "</g>\n";
  }

  const EdgeList& graph_;
  const DrawingOptions& options_;
  Position size_;
  /// Of a node of mean degree.
  double radius_ = 0;
  std::vector<double> radii_;
  std::vector<NodeId> by_degree_;
  std::vector<Position> centres_;
  /// The point of the layout or projection that is at the picture's middle, and the pixels a unit.
  Position middle_;
  double scale_ = 1;
  /// Only for a map of the Earth.
  std::optional<Projection> globe_;
  std::string text_;
};

}  // namespace

void check_drawable(std::size_t nodes, std::size_t edges) {
  if (nodes <= most_drawn_nodes && edges <= most_drawn_edges) return;
  throw DataError(fmt::format(
      "a drawing holds at most {} nodes and {} edges, and this graph has {}", most_drawn_nodes,
      most_drawn_edges,
      nodes > most_drawn_nodes ? fmt::format("{} nodes", nodes) : fmt::format("{} edges", edges)));
}

std::string draw_graph(const EdgeList& graph, const DrawingOptions& options) {
  check_drawable(graph.node_count, graph.edges.size());
  return Drawing(graph, options).markup();
}

}  // namespace topoforge
