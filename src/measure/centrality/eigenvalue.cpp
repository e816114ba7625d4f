// The largest eigenvalue by Lanczos iteration. Each step multiplies a vector by the adjacency
// matrix and adds a row to a small tridiagonal matrix, whose largest eigenvalue rises to the
// graph's much faster than power iteration does. Only the last two vectors are kept: losing
// orthogonality repeats eigenvalues, but does not harm the largest.

#include "measure/centrality/eigenvalue.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <numeric>
#include <vector>

#include "measure/local/degrees.hpp"

namespace topoforge {
namespace {

constexpr double tolerance = 1e-7;
constexpr std::size_t nodes_per_chunk = 1 << 13;

/// The Lanczos matrix. Its last off-diagonal entry lies just outside it and scales the residual.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> off_diagonal;

  [[nodiscard]] double largest_eigenvalue() const {
    using Vector = Eigen::Map<const Eigen::VectorXd>;
    Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
    solver.computeFromTridiagonal(Vector(diagonal.data(), std::ssize(diagonal)),
                                  Vector(off_diagonal.data(), std::ssize(diagonal) - 1),
                                  Eigen::EigenvaluesOnly);
    return solver.eigenvalues().maxCoeff();
  }

  /// The norm of A x - value x for the Ritz vector x. It needs only the last entry of the small
  /// eigenvector, which the recurrence gives stably when run from that end.
  [[nodiscard]] double residual(double value) const {
    double entry = 1;
    double next_entry = 0;
    double squares = 1;
    for (std::size_t row = diagonal.size() - 1; row > 0; --row) {
      const double rest = (value - diagonal[row]) * entry - off_diagonal[row] * next_entry;
      next_entry = std::exchange(entry, rest / off_diagonal[row - 1]);
      squares += entry * entry;
    }
    return off_diagonal.back() / std::sqrt(squares);
  }
};

constexpr Count lookahead = 48;

/// Whether the values that these rows gather lie outside the cache, as one arc in their middle
/// shows. Fetching ahead then pays, and in a path or a grid it does not.
bool has_far_neighbours(const Adjacency& adjacency, std::size_t begin, std::size_t end) {
  if (adjacency.starts[end] + lookahead > adjacency.values.size()) return false;
  const NodeId neighbour =
      adjacency.values[std::midpoint(adjacency.starts[begin], adjacency.starts[end])];
  return std::abs(neighbour - static_cast<std::int64_t>(begin)) > 1 << 17;
}

/// Sets some rows of `other` to scale A current - back other, and returns their product with
/// `current`.
template <bool FetchesAhead>
double multiply_rows(const Adjacency& adjacency, std::size_t begin, std::size_t end,
                     std::span<const double> current, double scale, double back,
                     std::span<double> other) {
  double dot = 0;
  for (std::size_t node = begin; node < end; ++node) {
    double sum = 0;
    for (const NodeId& neighbour : adjacency[node]) {
      if constexpr (FetchesAhead) prefetch_line(&current[(&neighbour)[lookahead]]);
      sum += current[neighbour];
    }
    other[node] = scale * sum - back * other[node];
    dot += other[node] * current[node];
  }
  return dot;
}

}  // namespace

double largest_eigenvalue(const Graph& graph) {
  if (graph.arc_count() == 0) return graph.node_count() > 0 ? 0 : undefined;
  const std::size_t size = graph.node_count();
  const std::size_t most_steps =
      std::clamp<std::size_t>(2'000'000'000 / (graph.arc_count() + size), 300, 2000);

  // No eigenvalue is above the largest degree. On a long path or a lattice the estimate comes close
  // to that bound long before the residual is small.
  const double ceiling = max_degree(graph);

  // A positive start cannot miss the leading eigenvector, whose entries are not negative.
  // The vectors are kept unscaled, with their norms beside them, which saves a pass a step.
  Buffer<double> current(size, 1);
  Buffer<double> other(size, 0);
  double norm = std::sqrt(static_cast<double>(size));
  double previous_norm = 1;
  Tridiagonal matrix;
  for (std::size_t step = 1, next_check = size < 1000 ? 12 : 1;; ++step) {
    const double scale = 1 / norm;
    const double back = norm / previous_norm;
    const double alpha =
        scale * parallel_sum(size, nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
          const auto multiply = has_far_neighbours(graph.out(), begin, end) ? multiply_rows<true>
                                                                            : multiply_rows<false>;
          return multiply(graph.out(), begin, end, current, scale, back, other);
        });
    const double beta =
        std::sqrt(parallel_sum(size, nodes_per_chunk, [&](std::size_t begin, std::size_t end) {
          const auto length = static_cast<Eigen::Index>(end - begin);
          Eigen::Map<Eigen::VectorXd> part(&other[begin], length);
          part -= alpha * scale * Eigen::Map<const Eigen::VectorXd>(&current[begin], length);
          return part.squaredNorm();
        }));
    matrix.diagonal.push_back(alpha);
    matrix.off_diagonal.push_back(beta);

    if (step == next_check || step == most_steps || beta < tolerance) {
      const double value = matrix.largest_eigenvalue();
      // The residual overstates the error by far and the gap to the ceiling does not, hence the 10.
      const double error_bound = std::min(matrix.residual(value), 10 * (ceiling - value));
      if (step == most_steps || error_bound <= tolerance * value) return value;
      // A check costs the square of the steps so far, which is more than steps on a small graph.
      next_check = step + (size < 1000 ? 6 : 1) + step / 8 + step * step / 1000;
    }
    current.swap(other);
    previous_norm = std::exchange(norm, beta);
  }
}

}  // namespace topoforge
