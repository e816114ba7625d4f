#include "common/graph_output.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "topoforge/base/parallel.hpp"
#include "topoforge/base/random.hpp"
#include "topoforge/io/edge_list_writer.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_samples = 1'000'000'000;
constexpr Names<Compression, 4> output_format_names{{{"edgelist", Compression::none},
                                                     {"gz", Compression::gzip},
                                                     {"bz2", Compression::bzip2},
                                                     {"xz", Compression::xz}}};

/// Whether the name promises a format other than an edge list.
bool names_other_format(const std::string& path) {
  const std::string suffix =
      lower_case(fs::path(without_compression_suffix(path)).extension().string());
  return std::ranges::count(std::array{".csv", ".dot", ".gml", ".graphml", ".gv", ".inet", ".mtx",
                                       ".net", ".zip", ".zst"},
                            suffix) > 0;
}

}  // namespace

GraphOutput::GraphOutput(Tool& tool) : tool_(tool) {
  tool.section("Writing graphs");
  tool.choice("--to", "An edge list, plain or compressed (default: by the suffix of -o)",
              compression_, output_format_names);
}

void GraphOutput::offer_ensembles(Tool& tool) {
  tool.number("-n,--count", "Write an ensemble of N samples to --out-dir", count_, 1, most_samples);
  tool.number("--first", "The index of the first sample (default 0)", first_, 0, most_samples);
  tool.path("--out-dir", "DIR", "Write DIR/sample-000000.txt and so on", directory_);
  tool.excludes("--out-dir", {"--output"});
}

void GraphOutput::check(const std::vector<std::string>& inputs) const {
  if (count_ > 1 && directory_.empty()) throw UsageError("-n above 1 needs --out-dir");
  if (!compression_ && names_other_format(tool_.output)) {
    throw UsageError("only edge lists can be written; give --to edgelist to write one as " +
                     tool_.output);
  }
  check_distinct(inputs, {tool_.output});
}

void GraphOutput::write(const LoadedGraph& loaded) const {
  Output output(tool_.output, compression_);
  write_edge_list(output, loaded.graph,
                  {.labels = &loaded.labels, .labels_are_numbers = loaded.is_numbered});
  output.commit();
}

void GraphOutput::write_samples(const std::string& origin, const Labels* labels,
                                const std::function<EdgeList(std::size_t, Seed)>& draw) const {
  std::error_code error;
  if (!directory_.empty()) fs::create_directories(directory_, error);
  if (error) throw DataError(directory_, error.message());
  const Seed seed = tool_.generation_seed();
  const Progress progress = progress_line("generating");
  ProgressCounter counter(progress, count_);
  parallel_for(count_, [&](std::size_t offset) {
    const std::size_t index = first_ + offset;
    const std::string name = fmt::format(
        "sample-{:06}.txt{}", index, compression_suffix(compression_.value_or(Compression::none)));
    Output output(directory_.empty() ? tool_.output : (fs::path(directory_) / name).string(),
                  compression_);
    write_edge_list(output, draw(index, derive_seed(seed, index)),
                    {fmt::format("{} seed={} sample={}", origin, seed, index), labels});
    output.commit();
    counter.advance();
  });
}

}  // namespace topoforge::app
