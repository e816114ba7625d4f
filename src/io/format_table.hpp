#pragma once

#include <array>
#include <string_view>

#include "io/formats/readers.hpp"
#include "io/write/graph_syntax.hpp"

namespace topoforge {

/// A row of the table of formats. A format that is not read, or not written, has null there.
struct Format {
  /// As on the command line.
  std::string_view name;
  /// As in messages.
  std::string_view title;
  /// The usual one first.
  std::array<std::string_view, 2> suffixes;
  bool (*recognise)(Input&, const FileStart&) = nullptr;
  LoadedGraph (*read)(Input&, const ReadOptions&) = nullptr;
  GraphSyntax (*syntax)(const EdgeList&, const WriteOptions&) = nullptr;
};

/// These throw a UsageError if no format of that name is read, or written.
const Format& input_format(std::string_view name);
const Format& output_format(std::string_view name);

/// The format that the content shows. Throws a DataError for a kind of file that is known but not
/// read, since nearly any text would pass for an edge list.
const Format& detect_format(Input& input);

}  // namespace topoforge
