#include "topoforge/shatter/shatter.hpp"

#include <algorithm>

#include "common/batch.hpp"
#include "topoforge/report/results.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  shatter as.txt.gz
  shatter --runs 20 --distances anf --curve curve.csv as.txt.gz
  sbm-generate --method 2k model.json | shatter
)";

}  // namespace

int main(int argc, char** argv) {
  Tool tool("shatter",
            "Crash-test graphs: thin their edges at random, and measure them where the effective\n"
            "diameter peaks. Direction is ignored.",
            examples);
  ShatterOptions options;
  Batch batch(tool);
  tool.section("Options");
  tool.number("--runs", "Random orders of the edges to average over (default 10)", options.runs, 1,
              100'000);
  tool.choice("--start", "Begin at 1/eigenvalue of the edges (default), or at 0.5% of them",
              options.start, shatter_start_names);
  tool.choice("--distances", "Default: auto, which is exact for small graphs, else sampled",
              options.distances, distance_method_names);
  tool.path("--curve", "FILE.csv", "Write every stage of every run", batch.details_path);

  return tool.run(argc, argv, [&] {
    options.seed = tool.analysis_seed();
    batch.read_options.directed = false;
    return batch.run("shattering", [&](const std::string& path, const EdgeList& graph,
                                       const Progress& progress) {
      ShatterOptions own = options;
      own.progress = progress;
      const ShatterResult result = shatter(graph, own);
      if (std::ranges::none_of(result.runs,
                               [](const auto& run) { return run.point.has_value(); })) {
        say(input_name(path) + ": no shattering point: the diameter is largest in the whole graph");
      }
      Analysis analysis{.result = shatter_record(path, result)};
      if (!batch.details_path.empty()) analysis.details = curve_records(path, result);
      return analysis;
    });
  });
}
