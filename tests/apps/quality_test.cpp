// Guards how well the graphs in data/ are fitted and imitated under default options. Each bound
// leaves room for other random draws, and fails when the results get clearly worse.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/shell.hpp"

namespace topoforge::test {
namespace {

struct Bounds {
  const char* graph;
  int samples;
  double description_length;
  double score;
  double behaviour_error;
  double unsteered_error;
  /// Keeps a sampler from scoring well by copying the original.
  double overlap;
};

void check_quality(const Bounds& bounds) {
  INFO(bounds.graph);
  const Shell shell;
  const auto result =
      nlohmann::json::parse(shell.output_of(fmt::format(R"(
    sbm-fit --seed 1 $DATA/{0} --assignments blocks.tsv -o model.json
    sbm-generate --seed 1 model.json --labels blocks.tsv -n {1} --out-dir samples
    graph-metrics --reference $DATA/{0} samples)",
                                                        bounds.graph, bounds.samples)));
  const auto model = nlohmann::json::parse(shell.read("model.json"));
  CHECK(model.at("description_length").get<double>() < bounds.description_length);
  CHECK(result.at("samples") == bounds.samples);
  CHECK(result.at("score").get<double>() < bounds.score);
  CHECK(result.at("behaviour_error").get<double>() < bounds.behaviour_error);
  CHECK(result.at("unsteered_error").get<double>() < bounds.unsteered_error);
  CHECK(result.at("overlap").at("mean").get<double>() < bounds.overlap);
}

}  // namespace

TEST_CASE("the graphs in data/ keep their fit and fidelity") {
  check_quality({"karate.txt", 10, 222.9, 0.005, 0.025, 0.155, 0.5});
  check_quality({"Cogentco.graphml", 2, 1296.5, 0.003, 0.04, 0.2, 0.35});
  check_quality({"power.txt", 2, 52'610, 0.005, 0.06, 0.2, 0.34});
  check_quality({"as-22july06.txt", 1, 279'600, 0.003, 0.06, 0.34, 0.17});
}

}  // namespace topoforge::test
