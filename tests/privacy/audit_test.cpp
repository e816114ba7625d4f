// Fits two graphs that differ in one link many times, and looks for an event in the models that is
// more than e^epsilon times as frequent for one of them. Such an audit can only show a leak, so it
// is also run on fits with too little noise, which it must catch. Twice the epsilon is half the
// noise on every release, and the largest is as good as none.

#include <algorithm>

#include "base/parallel.hpp"
#include "privacy/private_fit.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "topoforge/privacy.hpp"

namespace topoforge::test {
namespace {

constexpr Count first_degree = 60;
constexpr Count second_degree = 42;

/// The link that is easiest to see: one between two hubs that are known by their degrees.
EdgeList two_hubs(bool are_linked, bool directed) {
  constexpr NodeId nodes = 2 + first_degree + 20;
  EdgeList graph{nodes, directed};
  for (NodeId index = 0; index < first_degree; ++index) graph.edges.push_back({0, 2 + index});
  for (NodeId index = 0; index < second_degree; ++index)
    graph.edges.push_back({1, nodes - 1 - index});
  if (are_linked) graph.edges.push_back({0, 1});
  return graph;
}

/// The first so many of numbers_of() come from the release of the degrees alone.
constexpr std::size_t numbers_of_hubs = 4;

/// The numbers of a model, and some that join the traces of the link.
std::vector<double> numbers_of(const Model& model) {
  std::vector<double> degrees;
  for (const NodeRun& run : model.structure.runs)
    degrees.insert(degrees.end(), run.nodes, run.degree());
  std::ranges::sort(degrees, std::greater());
  const double first = degrees[0] - first_degree;
  const double second = degrees[1] - second_degree;
  const CountedEdge& top = model.joint_degrees.back();
  const double hub_link = top.source == degrees[1] && top.target == degrees[0] ? 1 : 0;
  std::vector<double> numbers{first, second, std::min(first, second), std::max(first, second)};
  numbers.insert(
      numbers.end(),
      {hub_link, std::min({first, second, hub_link}), std::max({first, second, hub_link}),
       1.0 * model.edges, 1.0 * model.components, 1.0 * model.blocks(), 1.0 * model.block_sizes[0],
       1.0 * model.block_edges[0].count, model.log_likelihood, model.description_length,
       model.targets.of("clustering"), model.targets.of("assortativity"),
       model.targets.by_degree.back().neighbour_degree, model.targets.by_degree.back().triangles});
  numbers.insert(numbers.end(), degrees.begin() + 2, degrees.end());
  return numbers;
}

/// The log of the ratio of two frequencies, less three standard errors.
double sure_log_ratio(double one, double other, double fits) {
  return std::abs(std::log((one + 0.5) / (other + 0.5))) -
         3 * std::sqrt(std::max(0.0, 1 / (one + 0.5) + 1 / (other + 0.5) - 2 / fits));
}

/// For each number, the most privacy loss that a threshold on it shows.
std::vector<double> shown_losses(bool directed, double epsilon, std::size_t fits) {
  const std::array graphs{two_hubs(false, directed), two_hubs(true, directed)};
  std::vector<std::vector<double>> numbers(2 * fits);
  parallel_for(numbers.size(), [&](std::size_t fit) {
    numbers[fit] = numbers_of(
        fit_with_noise_from(Random(fit), graphs[fit % 2], epsilon, ModelKind::dcbm).model);
  });
  const auto total = static_cast<double>(fits);
  std::vector<double> losses(numbers[0].size());
  for (std::size_t column = 0; column < losses.size(); ++column) {
    double& loss = losses[column];
    std::vector<std::pair<double, std::size_t>> values;
    for (std::size_t fit = 0; fit < numbers.size(); ++fit)
      values.emplace_back(numbers[fit][column], fit % 2);
    std::ranges::sort(values);
    std::array<double, 2> below{};
    for (std::size_t index = 0; index + 1 < values.size(); ++index) {
      ++below[values[index].second];
      if (values[index].first == values[index + 1].first) continue;
      loss = std::max({loss, sure_log_ratio(below[0], below[1], total),
                       sure_log_ratio(total - below[0], total - below[1], total)});
    }
  }
  return losses;
}

constexpr double audited_epsilon = 2;

/// No number may show more than epsilon. The hubs' degrees are held to the share of it that
/// docs/privacy.md gives them, which takes far fewer fits to catch a small fault.
bool passes_audit(bool directed, double spent_epsilon, std::size_t fits) {
  const std::vector<double> losses = shown_losses(directed, spent_epsilon, fits);
  const double of_hubs = std::ranges::max(std::span(losses).first(numbers_of_hubs));
  UNSCOPED_INFO("shown: " << std::ranges::max(losses) << ", by the hubs " << of_hubs);
  return std::ranges::max(losses) <= audited_epsilon &&
         of_hubs <= (directed ? 0.36 : 0.55) * audited_epsilon;
}

}  // namespace

TEST_CASE("no number in a private model tells of a link more than epsilon allows") {
  CHECK(passes_audit(GENERATE(false, true), audited_epsilon, 600));
}

TEST_CASE("the audit catches noise that is halved or left out") {
  const bool directed = GENERATE(false, true);
  CHECK_FALSE(passes_audit(directed, 2 * audited_epsilon, 600));
  CHECK(std::ranges::max(shown_losses(directed, most_epsilon, 300)) > audited_epsilon);
}

}  // namespace topoforge::test
