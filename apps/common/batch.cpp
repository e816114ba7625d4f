#include "common/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/parallel.hpp"
#include "common/ensemble_directory.hpp"
#include "common/suffixes.hpp"
#include "topoforge/output.hpp"

namespace topoforge::app {
namespace {

namespace fs = std::filesystem;

/// A directory's files, sorted by name and without hidden ones. Any other path is returned as it
/// is, and so is an empty directory, which the reader then reports.
std::vector<std::string> files_of(const std::string& path) {
  std::vector<std::string> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
    if (!entry.is_directory(error) && !entry.path().filename().string().starts_with('.')) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files.empty() || path == "-" ? std::vector{path} : files;
}

}  // namespace

Batch::Batch(Tool& tool, AttributeUse use) : tool_(tool) {
  tool.positional("GRAPH", "Files, directories of files, or - for standard input", inputs_);
  tool.choice("--format", "Default: by the suffix of -o, else a table on a terminal, else JSON",
              format_, result_format_names);
  tool.reads_graphs(read_options, use);
}

std::vector<BatchItem> Batch::items() const {
  if (!format_ && !result_format_of(tool_.output)) {
    refuse_format_suffix(tool_.output,
                         "choose one with --format " + alternatives(result_format_names));
  }
  std::vector<BatchItem> items;
  std::vector<std::string> paths;
  for (const std::string& argument :
       inputs_.empty() ? std::vector{tool_.input_path("")} : inputs_) {
    for (const std::string& path : files_of(argument)) {
      items.push_back({argument, path});
      paths.push_back(path);
    }
  }
  tool_.check_files(paths);
  return items;
}

std::vector<BatchItem> Batch::ensemble_items() const {
  std::vector<BatchItem> all = items();
  for (const std::string& argument : inputs_) {
    std::error_code error;
    if (!fs::is_directory(argument, error)) continue;
    const std::vector<std::string> samples = samples_in(argument);
    if (samples.empty()) continue;
    const std::size_t others = std::erase_if(all, [&](const BatchItem& item) {
      return item.argument == argument && !std::ranges::binary_search(samples, item.path);
    });
    if (others == 0) continue;
    say_warning(
        fmt::format("{}: passed over {} that --out-dir did not write, or that changed since",
                    argument, counted(others, "file")));
  }
  return all;
}

ResultFormat Batch::format_for(const Output& output) const {
  const ResultFormat usual = output.is_terminal() ? ResultFormat::table : ResultFormat::json;
  return format_.value_or(result_format_of(tool_.output).value_or(usual));
}

int Batch::for_each_graph(const std::vector<BatchItem>& items, const std::string& activity,
                          const Work& work) const {
  const Progress progress = progress_line(activity);
  const Progress silent;
  ProgressCounter counter(items.size() > 1 ? progress : silent, items.size());
  int status = exit_success;
  const auto start = [&](std::size_t index) -> std::function<void()> {
    const std::string name = input_name(items[index].path);
    std::string failure;  // The reader's own errors name the file already.
    try {
      const auto load = has_reference || items.size() > 1 ? load_graph_among_others : load_graph;
      LoadedGraph graph = load(items[index].path, read_options, items.size() > 1);
      failure = name + ": ";
      return work(index, std::move(graph), items.size() > 1 ? silent : progress);
    } catch (const DataError& error) {
      // An attribute's fault names the file too.
      failure = (std::string_view(error.what()).starts_with(failure) ? "" : failure) + error.what();
    } catch (const std::bad_alloc&) {
      failure = name + ": out of memory";
    }
    return [&status, failure] {
      say_error(failure);
      status = exit_bad_data;
    };
  };
  parallel_in_order(items.size(), 4 * thread_count(), start,
                    [&](std::size_t /*index*/, const std::function<void()>& finish) {
                      clear_progress_line();
                      finish();
                      counter.advance();
                    });
  return status;
}

int Batch::run(const std::vector<BatchItem>& inputs, const std::string& activity,
               const Analyse& analyse) const {
  const auto output = tool_.open_output(tool_.output);
  const auto details = tool_.open_output(details_path);
  bool is_first = true;
  const ResultFormat format = format_for(*output);
  const auto write = [&](const Analysis& analysis, const std::string& text) {
    output->write(is_first ? format_record(analysis.result, format, true) : text);
    std::string rows;
    for (const Record& row : analysis.details)
      rows += format_record(row, ResultFormat::csv, is_first && rows.empty());
    if (details) details->write(rows);
    if (analysis.on_written) analysis.on_written();
    is_first = false;
  };
  const int status = for_each_graph(
      inputs, activity, [&](std::size_t index, LoadedGraph loaded, const Progress& progress) {
        Analysis analysis = analyse(inputs[index].path, std::move(loaded), progress);
        std::string text = format_record(analysis.result, format, false);
        return
            [&, analysis = std::move(analysis), text = std::move(text)] { write(analysis, text); };
      });
  if (is_first) return status;
  if (details) details->commit();
  output->commit();
  return status;
}

}  // namespace topoforge::app
