#include <fmt/format.h>

#include "common/graph_output.hpp"
#include "topoforge/generate/sampler.hpp"
#include "topoforge/io/node_table.hpp"
#include "topoforge/report/model_json.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples =
    R"(  sbm-fit as.txt.gz | sbm-generate --method dcbm -o sample.txt.gz
  sbm-generate --method 2k --seed 7 -n 100 --out-dir samples model.json
  sbm-generate --method dcbm --labels blocks.tsv model.json
)";

void say_outcome(std::size_t index, const Sample& sample) {
  say_detail(fmt::format("sample {}: {} after {}; dropped {} and {}", index,
                         counted(sample.graph.edges.size(), "edge"), counted(sample.draws, "draw"),
                         counted(sample.dropped.loops, "loop"),
                         counted(sample.dropped.repeats, "repeated edge")));
  if (sample.unconnected_nodes == 0) return;
  say_warning(fmt::format(
      "sample {} is not connected after {}: {} outside the largest component, which has no edge "
      "to spare in their blocks",
      index, counted(sample.draws, "draw"), counted(sample.unconnected_nodes, "node")));
}

}  // namespace

int main(int argc, char** argv) {
  Tool tool("sbm-generate", "Draw graphs from a model that sbm-fit wrote.", examples);
  SampleOptions options;
  std::string model_path;
  std::string labels_path;
  tool.positional("MODEL", "A file, or - for standard input", model_path);
  tool.option("--method", alternatives(sample_method_names),
              "Poisson draws by block (sbm) or by degree (dcbm), or exact joint degrees (2k)",
              [&](const std::string& name) {
                if (name == "faithful" || name == "exact")
                  throw UsageError(name + " is not in this release; use sbm, dcbm or 2k");
                options.method = choice_in(name, sample_method_names);
              });
  tool.flag("--multigraph", "Keep the loops and repeated edges of a Poisson draw",
            [&] { options.multigraph = true; });
  tool.flag("--no-connect", "Do not merge the components of a Poisson draw",
            [&] { options.connect = false; });
  tool.number("--swaps", "Swaps that 2k tries for each edge (default 20)", options.swaps_per_edge,
              1, 1'000'000);
  tool.path("--labels", "FILE", "Name the nodes as in a file from sbm-fit --assignments",
            labels_path);
  GraphOutput output(tool);

  return tool.run(argc, argv, [&] {
    if (!tool.was_given("--method")) {
      throw UsageError(
          "give --method sbm, dcbm or 2k; the default, faithful, is not in this release");
    }
    model_path = tool.input_path(model_path);
    output.check({model_path, labels_path});
    Input input = Input::open(model_path);
    const Model model = read_model(input);
    std::optional<Labels> labels;
    if (!labels_path.empty()) {
      Input table = Input::open(labels_path);
      labels = read_labels(table, model.block_sizes);
    }

    const Sampler sampler(model, options);
    const std::string origin =
        fmt::format("method={}", name_of(sample_method_names, options.method));
    output.write_samples(origin, labels ? &*labels : nullptr, [&](std::size_t index, Seed seed) {
      Sample sample = sampler.draw(seed);
      say_outcome(index, sample);
      return std::move(sample.graph);
    });
    return exit_success;
  });
}
