#include "common/suffixes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.hpp"
#include "io/stream/compression.hpp"

namespace topoforge::app {
namespace {

/// Our own three are here for names such as x.GZ and x.gz.gz, which are not followed.
constexpr std::array archives{"7z",   "br",  "bz2", "gz", "lz", "lz4", "lzma", "rar", "tar",
                              "tbz2", "tgz", "txz", "xz", "z",  "zip", "zst",  "zstd"};

/// Pictures, documents, tables and graphs, beyond the formats that the library names.
constexpr std::array other_formats{
    "bmp",  "eps",    "gif",     "jpeg", "jpg",  "pdf", "png",  "ps",   "svgz",    "tif",
    "tiff", "webp",   "docx",    "htm",  "html", "md",  "tex",  "toml", "xml",     "yaml",
    "yml",  "arrow",  "feather", "h5",   "mat",  "npy", "npz",  "ods",  "parquet", "pickle",
    "pkl",  "sqlite", "tsv",     "xls",  "xlsx", "g6",  "gexf", "gt",   "gxl"};

}  // namespace

std::string format_suffix(const std::string& path) {
  const std::string suffix = std::filesystem::path(without_compression_suffix(path)).extension();
  return lower_case(suffix.substr(suffix.empty() ? 0 : 1));
}

std::string_view graph_format_of(const std::string& path) {
  std::string suffix = format_suffix(path);
  // CAIDA names its files as in 20250901.as-rel2.txt.bz2.
  const std::string inner =
      format_suffix(std::filesystem::path(without_compression_suffix(path)).stem());
  if (suffix == "txt" && inner.starts_with("as-rel")) suffix = inner;
  const std::string_view format = format_of_suffix(suffix);
  return std::ranges::count(output_formats(), format) > 0 ? format : "";
}

std::optional<ResultFormat> result_format_of(const std::string& path) {
  const std::string suffix = format_suffix(path);
  if (suffix == "jsonl" || suffix == "ndjson") return ResultFormat::json;
  return value_named(result_format_names, suffix);
}

void refuse_format_suffix(const std::string& path, std::string_view advice) {
  const std::string suffix = format_suffix(path);
  if (!format_of_suffix(suffix).empty() || result_format_of(path) ||
      std::ranges::count(other_formats, suffix) > 0) {
    throw UsageError(fmt::format("the format that {} promises is not written; {}", path, advice));
  }
}

void require_suffix(const std::string& path, const std::vector<std::string>& suffixes) {
  if (std::ranges::count(suffixes, format_suffix(path)) > 0) return;
  refuse_format_suffix(path, fmt::format("end the name in .{}", fmt::join(suffixes, " or .")));
}

void refuse_archive_suffix(const std::string& path) {
  if (std::ranges::count(archives, format_suffix(path)) == 0) return;
  throw UsageError(fmt::format(
      "the format that {} promises is not written; compress with .gz, .bz2 or .xz", path));
}

}  // namespace topoforge::app
