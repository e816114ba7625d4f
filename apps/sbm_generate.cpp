#include <fmt/format.h>

#include <charconv>
#include <mutex>

#include "common/graph_output.hpp"
#include "io/table/node_table.hpp"
#include "report/record.hpp"
#include "report/summaries.hpp"
#include "topoforge/metrics.hpp"
#include "topoforge/model.hpp"
#include "topoforge/sample.hpp"

namespace {

using namespace topoforge;
using namespace topoforge::app;

constexpr const char* examples = R"(  sbm-fit as.txt.gz | sbm-generate -o sample.txt.gz
  sbm-generate --seed 7 -n 100 --out-dir samples model.json
  sbm-generate --nodes 100000 --to inet model.json
  sbm-generate --nodes 2.5x --edges 3x model.json
  sbm-generate --method 2k --labels blocks.tsv model.json
)";

void check_method(const Tool& tool, const SampleOptions& options) {
  const std::string method =
      fmt::format("--method {}", name_of(sample_method_names, options.method));
  if (options.method == SampleMethod::exact || is_poisson(options.method)) {
    tool.refuse_with(method, {"--effort"});
  }
  if (options.method == SampleMethod::joint_degrees) tool.refuse_with(method, {"--no-connect"});
  if (options.multigraph && !is_poisson(options.method)) {
    throw UsageError("--multigraph needs --method sbm or dcbm; the others make simple graphs");
  }
  if (!options.connect && options.method == SampleMethod::faithful) {
    throw UsageError("faithful steers a connected graph; give --method exact with --no-connect");
  }
}

/// A count, or a factor on the model's own.
class Size {
 public:
  Size() = default;
  Size(const std::string& text, std::size_t least, std::size_t most) : least_(least), most_(most) {
    if (!text.ends_with('x')) {
      count_ = number_in(text, least, most);
      return;
    }
    const char* const end = &text.back();
    if (std::from_chars(text.data(), end, factor_).ptr != end || !std::isfinite(factor_) ||
        factor_ <= 0)
      throw UsageError(excerpt(text) + " is not a factor above 0, such as 2.5x");
  }

  [[nodiscard]] std::optional<std::size_t> given(std::string_view option, std::size_t own) const {
    if (count_ > 0) return count_;
    if (factor_ == 0) return std::nullopt;
    const double count = std::round(factor_ * static_cast<double>(own));
    if (count < static_cast<double>(least_) || count > static_cast<double>(most_)) {
      throw UsageError(fmt::format("{} {}x gives {}, but it must be from {} to {}", option, factor_,
                                   count, least_, most_));
    }
    return static_cast<std::size_t>(count);
  }

 private:
  std::size_t least_ = 0;
  std::size_t most_ = 0;
  std::size_t count_ = 0;
  double factor_ = 0;
};

void tell_aim(const RescaledSampler::Aim& aim, NodeId nodes, const Targets& original) {
  say(fmt::format("rescaled to {} and {}, as {}", counted(nodes, "node"),
                  counted(aim.edges, "edge"),
                  aim.dimension > 0 ? fmt::format("a flat network of dimension {}", aim.dimension)
                                    : "a small world"));
  std::string targets;
  for (const Figure& figure : figure_table()) {
    if (!figure.is(Figure::steered) || !aim.targets.figures.contains(figure.name)) continue;
    targets += fmt::format("{}{} {} (was {})", targets.empty() ? "" : ", ", figure.name,
                           short_number(aim.targets.of(figure.name)),
                           short_number(original.of(figure.name)));
  }
  if (!targets.empty()) say("targets: " + targets);
}

Labels load_labels(const std::string& path, const Model& model) {
  Input input = Input::open(path);
  AssignedLabels assigned = read_labels(input, model);
  if (!assigned.names_the_model) {
    say_warning(input.name() +
                " has no model column, so only its block sizes show that it belongs to this model");
  }
  return std::move(assigned.labels);
}

/// All that decides the samples, but for the seed and the format.
std::string recipe_of(const Model& model, const SampleOptions& options,
                      const std::optional<Labels>& labels) {
  std::string recipe = fmt::format("{} {} {}{}\n", options.multigraph, options.connect,
                                   options.effort, options.attributes ? "" : " bare") +
                       format_model(model);
  for (NodeId node = 0; labels && node < labels->size(); ++node) {
    recipe.append((*labels)[node]).append("\n");
  }
  return recipe;
}

/// What the user is told of the samples: one line for all of them, and with -v one for each.
class Outcomes {
 public:
  /// It may be called from any thread.
  void add(std::size_t index, const Sample& sample, bool is_one_of_many) {
    if (const std::string summary = summarise_sample(sample); !summary.empty()) {
      (is_one_of_many ? say_detail : say)(fmt::format("sample {}: {}", index, summary));
    }
    const std::scoped_lock lock(mutex_);
    ++samples_;
    worst_.dropped.loops += sample.dropped.loops;
    worst_.dropped.repeats += sample.dropped.repeats;
    if (sample.misses && !worst_.misses) worst_.misses = sample.misses;
    for (const auto& [name, miss] : sample.misses.value_or(Misses()).figures) {
      double& worst = worst_.misses->figures[name];
      if (std::pair(std::abs(miss), miss) > std::pair(std::abs(worst), worst)) worst = miss;
    }
    ++with_novelty_[sample.novelty];
    unconnected_samples_ += sample.unconnected_nodes > 0;
    worst_.unconnected_nodes = std::max(worst_.unconnected_nodes, sample.unconnected_nodes);
  }

  void tell() const {
    if (const std::string summary = summarise_sample(worst_); samples_ > 1 && !summary.empty()) {
      say(fmt::format("{} samples, {}: {}", samples_,
                      worst_.misses ? "the worst in each figure" : "together", summary));
    }
    for (const auto& [novelty, samples] : with_novelty_) {
      if (novelty == Novelty::is_new) continue;
      const std::string which =
          samples_ == 1 ? "the sample" : fmt::format("{} of {} samples", samples, samples_);
      if (novelty == Novelty::leaves_blocks) {
        say(which + " gave up the counts between blocks, which allow too few new graphs");
      } else {
        say_warning(which +
                    " cannot be told from the original: its degrees seem to leave no choice, as "
                    "swaps found no other connected graph");
      }
    }
    if (unconnected_samples_ == 0) return;
    say_warning(fmt::format(
        "{} of {} not connected: up to {} outside the largest component, which has no edge "
        "to spare in their blocks",
        unconnected_samples_, counted(samples_, "sample"),
        counted(worst_.unconnected_nodes, "node")));
  }

 private:
  std::mutex mutex_;
  std::size_t samples_ = 0;
  std::size_t unconnected_samples_ = 0;
  std::map<Novelty, std::size_t> with_novelty_;
  /// The largest misses, and the sum of what was dropped.
  Sample worst_;
};

}  // namespace

int main(int argc, char** argv) {
  Tool tool("sbm-generate", "Draw graphs from a model that sbm-fit wrote.", examples);
  SampleOptions options;
  std::string model_path;
  std::string labels_path;
  tool.positional("MODEL", "A file, or - for standard input", model_path);
  tool.choice("--method", "Default: faithful", options.method, sample_method_names);
  tool.flag("--multigraph", "Keep the loops and repeated edges of a Poisson draw",
            [&] { options.multigraph = true; });
  tool.flag("--no-connect", "Leave a sample in the pieces that it falls into",
            [&] { options.connect = false; });
  tool.real("--effort", "Scales the swaps that faithful and 2k try (default 1)", options.effort,
            0.01, 1000);
  tool.input_file("--labels", "FILE", "Name the nodes as in a file from sbm-fit --assignments",
                  labels_path);
  tool.flag("--no-attributes", "Leave out the attributes that the model has",
            [&] { options.attributes = false; });
  Size nodes;
  Size edges;
  tool.option("--nodes", "N|Fx", "Rescale to this many nodes, or by a factor such as 2.5x",
              [&](const std::string& text) { nodes = Size(text, 2, max_nodes); });
  tool.option("--edges", "M|Fx", "Rescale to this many edges (default: keep the mean degree)",
              [&](const std::string& text) { edges = Size(text, 1, max_edges); });
  tool.excludes("--nodes", {"--labels"});
  tool.excludes("--edges", {"--labels"});
  GraphOutput output(tool);
  output.offer_ensembles(tool);

  return tool.run(argc, argv, [&] {
    check_method(tool, options);
    model_path = tool.input_path(model_path);
    output.check({model_path});
    Input input = Input::open(model_path);
    const Model model = read_model(input);
    if (!model.ignored.empty()) say_warning(summarise_ignored(model));
    std::optional<Labels> labels;
    if (!labels_path.empty()) labels = load_labels(labels_path, model);

    if (output.count() == 1) options.progress = progress_line("steering");
    const auto new_nodes =
        static_cast<NodeId>(nodes.given("--nodes", model.nodes).value_or(model.nodes));
    const std::size_t new_edges = edges.given("--edges", model.edges).value_or(0);
    std::optional<Sampler> sampler;
    std::optional<RescaledSampler> rescaled;
    if (new_nodes == model.nodes && new_edges == 0) {
      sampler.emplace(model, options);
    } else {
      naming_file(input.name(), [&] { rescaled.emplace(model, new_nodes, new_edges, options); });
      tell_aim(rescaled->aim(), new_nodes, model.targets);
    }
    output.check_size(new_nodes);
    const WriteOptions writing{
        .origin = fmt::format("method={}", name_of(sample_method_names, options.method)),
        .labels = labels ? &*labels : nullptr,
        .is_multigraph = options.multigraph};
    const auto recipe = [&] {
      return recipe_of(model, options, labels) +
             (rescaled ? fmt::format("{} {}", new_nodes, new_edges) : "");
    };
    Outcomes outcomes;
    output.write_samples(writing, recipe, [&](std::size_t index, Seed seed) {
      Sample sample = naming_file(
          input.name(), [&] { return sampler ? sampler->draw(seed) : rescaled->draw(seed); });
      outcomes.add(index, sample, output.count() > 1);
      return DrawnGraph(std::move(sample.graph), std::move(sample.node_attributes),
                        std::move(sample.edge_attributes), std::move(sample.blocks));
    });
    outcomes.tell();
    return exit_success;
  });
}
