#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/record.hpp"
#include "topoforge/io.hpp"

// An output's suffix is a promise about its content. One that names a format is either followed or
// refused. Any other, such as .txt or .out, promises nothing.

namespace topoforge::app {

/// In lower case, without its dot, and ignoring a last .gz, .bz2 or .xz.
std::string format_suffix(const std::string& path);

/// Empty unless it is one that graphs are written in.
std::string_view graph_format_of(const std::string& path);
std::optional<ResultFormat> result_format_of(const std::string& path);

/// Throws a UsageError that ends in `advice` if the path's suffix names any format.
void refuse_format_suffix(const std::string& path, std::string_view advice);

/// Throws a UsageError if the path's suffix names a format and is none of `suffixes`.
void require_suffix(const std::string& path, const std::vector<std::string>& suffixes);

/// Throws a UsageError if the path's suffix names an archive, or a compression that is not written.
void refuse_archive_suffix(const std::string& path);

}  // namespace topoforge::app
