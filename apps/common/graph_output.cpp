#include "common/graph_output.hpp"

#include <fmt/format.h>

#include <atomic>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "common/ensemble_directory.hpp"
#include "common/suffixes.hpp"
#include "draw/drawing.hpp"
#include "io/stream/compression.hpp"

namespace topoforge::app {
namespace {

constexpr std::size_t most_samples = 1'000'000'000;

}  // namespace

GraphOutput::GraphOutput(Tool& tool) : tool_(tool) {
  tool.section("Writing graphs");
  tool.option("--to", alternatives(output_formats()),
              "Default: by the suffix of -o. Add .gz, .bz2 or .xz to compress",
              [&](const std::string& text) { parse_format(text); });
  tool.real("--latency", "In ms, for links that have neither a latency nor places", latency_ms_, 0,
            1e9);
  tool.real("--capacity", "In Mbit/s, for links that have none", capacity_mbps_, 0.001, 1e9);
}

void GraphOutput::parse_format(std::string_view text) {
  // A leading dot lets a bare `gz` be parsed as a suffix, like the one in `csv.gz`.
  const std::string dotted = "." + std::string(text);
  if (const auto compression = compression_of_path(dotted); compression != Compression::none) {
    compression_ = compression;
  }
  if (const std::string_view name = without_compression_suffix(dotted); !name.empty()) {
    format_ = choice_in(name.substr(1), output_formats());
  }
}

std::string GraphOutput::format() const {
  const std::string_view chosen = format_.empty() ? graph_format_of(tool_.output) : format_;
  return chosen.empty() ? WriteOptions().format : std::string(chosen);
}

WriteOptions GraphOutput::completed(WriteOptions options) const {
  options.format = format();
  options.latency_ms = latency_ms_;
  options.capacity_mbps = capacity_mbps_;
  return options;
}

void GraphOutput::offer_ensembles(Tool& tool) {
  tool.number("-n,--count", "Write an ensemble of N samples to --out-dir", count_, 1, most_samples);
  tool.number("--first", "The index of the first sample (default 0)", first_, 0, most_samples);
  tool.path("--out-dir", "DIR", "Write DIR/sample-000000.txt and so on", directory_);
  tool.excludes("--out-dir", {"--output"});
}

void GraphOutput::check(const std::vector<std::string>& inputs) const {
  if (count_ > 1 && directory_.empty()) throw UsageError("-n above 1 needs --out-dir");
  if (format_.empty() && graph_format_of(tool_.output).empty()) {
    refuse_format_suffix(tool_.output, "choose one with --to " + alternatives(output_formats()));
  }
  if (format() == "svg" || format().starts_with("as-rel"))
    tool_.refuse_with("--to " + format(), {"--latency", "--capacity"});
  tool_.check_files(inputs);
}

std::string GraphOutput::sample_suffix() const {
  return fmt::format(".{}{}", suffix_of_format(format()),
                     compression_suffix(compression_.value_or(Compression::none)));
}

void GraphOutput::write(const LoadedGraph& loaded) const {
  const auto output = tool_.open_output(tool_.output, compression_);
  const WriteOptions options = completed(write_options_for(loaded, format()));
  for (const std::string& loss : write_graph(*output, loaded.graph, options)) say_warning(loss);
  output->commit();
}

void GraphOutput::check_size(std::size_t nodes) const {
  if (format() == "svg") check_drawable(nodes, 0);
}

void GraphOutput::write_samples(const WriteOptions& options,
                                const std::function<std::string()>& recipe,
                                const std::function<DrawnGraph(std::size_t, Seed)>& draw) const {
  check_size(options.blocks.size());
  const Seed seed = tool_.generation_seed();
  std::optional<EnsembleWriter> ensemble;
  if (!directory_.empty()) {
    // Jobs without --seed each draw their own, and still make up one ensemble.
    const std::string shared_seed = tool_.was_given("--seed") ? std::to_string(seed) : "any";
    ensemble.emplace(
        EnsembleRun{.directory = directory_,
                    .recipe = fmt::format("{} seed={} {} {} {} {}", options.origin, shared_seed,
                                          format(), latency_ms_, capacity_mbps_, recipe()),
                    .suffix = sample_suffix(),
                    .first = first_,
                    .count = count_,
                    .is_one_job = tool_.was_given("--first"),
                    .permissions = tool_.permissions()});
  }
  const Progress progress = progress_line("generating");
  ProgressCounter counter(progress, count_);
  std::atomic<std::size_t> first_with_loss = count_;
  const auto write_sample = [&](std::size_t offset) {
    const std::size_t index = first_ + offset;
    auto output =
        tool_.open_output(ensemble ? ensemble->sample_path(index) : tool_.output, compression_);
    const DrawnGraph drawn = draw(index, derive_seed(seed, index));
    WriteOptions own = completed(options);
    if (!drawn.blocks.empty()) own.blocks = drawn.blocks;
    own.node_attributes = drawn.node_attributes;
    own.edge_attributes = drawn.edge_attributes;
    own.origin += fmt::format(" seed={} sample={}", seed, index);
    for (const std::string& loss : write_graph(*output, drawn.graph, own)) {
      // One sample's warnings stand for the ensemble's.
      std::size_t first = count_;
      const bool is_first =
          first_with_loss.compare_exchange_strong(first, offset) || first == offset;
      (is_first ? say_warning : say_detail)(fmt::format("sample {}: {}", index, loss));
    }
    return output;
  };
  // Each sample in flight holds a file open, and the usual limit is 1,024 descriptors.
  const std::size_t in_flight = std::min<std::size_t>(4 * thread_count(), 512);
  parallel_in_order(count_, in_flight, write_sample,
                    [&](std::size_t offset, const std::unique_ptr<Output>& output) {
                      if (ensemble) {
                        ensemble->commit(first_ + offset, *output);
                      } else {
                        output->commit();
                      }
                      counter.advance();
                    });
  if (ensemble) ensemble->finish();
}

}  // namespace topoforge::app
