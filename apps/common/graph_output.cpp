#include "common/graph_output.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "io/stream/compression.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_samples = 1'000'000'000;

/// In lower case, without its dot, and after any that names a compression.
std::string format_suffix(const std::string& path) {
  const std::string suffix = fs::path(without_compression_suffix(path)).extension().string();
  return lower_case(suffix.substr(suffix.empty() ? 0 : 1));
}

/// Whether the name promises a format that is not written.
bool names_other_format(const std::string& path) {
  return std::ranges::count(std::array{"mtx", "net", "zip", "zst"}, format_suffix(path)) > 0;
}

}  // namespace

GraphOutput::GraphOutput(Tool& tool) : tool_(tool) {
  tool.section("Writing graphs");
  tool.option("--to", alternatives(output_format_names),
              "Default: by the suffix of -o. Add .gz, .bz2 or .xz to compress",
              [&](const std::string& text) { parse_format(text); });
}

void GraphOutput::parse_format(std::string_view text) {
  // With a dot before it, `gz` ends as `csv.gz` does.
  const std::string dotted = "." + std::string(text);
  if (const auto compression = compression_of_path(dotted); compression != Compression::none) {
    compression_ = compression;
  }
  if (const std::string_view name = without_compression_suffix(dotted); !name.empty()) {
    format_ = choice_in(name.substr(1), output_format_names);
  }
}

OutputFormat GraphOutput::format() const {
  const std::string suffix = format_suffix(tool_.output);
  return format_.value_or(value_named(output_format_names, suffix == "gv" ? "dot" : suffix)
                              .value_or(OutputFormat::edge_list));
}

void GraphOutput::offer_ensembles(Tool& tool) {
  tool.number("-n,--count", "Write an ensemble of N samples to --out-dir", count_, 1, most_samples);
  tool.number("--first", "The index of the first sample (default 0)", first_, 0, most_samples);
  tool.path("--out-dir", "DIR", "Write DIR/sample-000000.txt and so on", directory_);
  tool.excludes("--out-dir", {"--output"});
}

void GraphOutput::check(const std::vector<std::string>& inputs) const {
  if (count_ > 1 && directory_.empty()) throw UsageError("-n above 1 needs --out-dir");
  if (!format_ && !compression_ && names_other_format(tool_.output)) {
    throw UsageError(
        fmt::format("the format that {} promises is not written; choose one with --to {}",
                    tool_.output, alternatives(output_format_names)));
  }
  check_distinct(inputs, {tool_.output});
}

std::string GraphOutput::sample_path(std::size_t index) const {
  if (directory_.empty()) return tool_.output;
  const OutputFormat chosen = format();
  return fs::path(directory_) /
         fmt::format(
             "sample-{:06}.{}{}", index,
             chosen == OutputFormat::edge_list ? "txt" : name_of(output_format_names, chosen),
             compression_suffix(compression_.value_or(Compression::none)));
}

void GraphOutput::write(const LoadedGraph& loaded) const {
  Output output(tool_.output, compression_);
  const WriteOptions options{.format = format(),
                             .labels = &loaded.labels,
                             .labels_are_numbers = loaded.is_numbered,
                             .blocks = loaded.blocks};
  for (const std::string& loss : write_graph(output, loaded.graph, options)) say_warning(loss);
  output.commit();
}

void GraphOutput::write_samples(const WriteOptions& options,
                                const std::function<EdgeList(std::size_t, Seed)>& draw) const {
  std::error_code error;
  if (!directory_.empty()) fs::create_directories(directory_, error);
  if (error) throw DataError(directory_, error.message());
  const Seed seed = tool_.generation_seed();
  const Progress progress = progress_line("generating");
  ProgressCounter counter(progress, count_);
  const auto write_sample = [&](std::size_t offset) {
    const std::size_t index = first_ + offset;
    auto output = std::make_unique<Output>(sample_path(index), compression_);
    WriteOptions own = options;
    own.format = format();
    own.origin += fmt::format(" seed={} sample={}", seed, index);
    for (const std::string& loss :
         write_graph(*output, draw(index, derive_seed(seed, index)), own)) {
      say_warning(fmt::format("sample {}: {}", index, loss));
    }
    return output;
  };
  // Each holds a file open, and a process may have few.
  const std::size_t in_flight = std::min<std::size_t>(4 * thread_count(), 512);
  parallel_in_order(count_, in_flight, write_sample,
                    [&](std::size_t /*offset*/, const std::unique_ptr<Output>& output) {
                      output->commit();
                      counter.advance();
                    });
}

}  // namespace topoforge::app
