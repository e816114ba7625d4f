#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "topoforge/base/buffer.hpp"
#include "topoforge/io/input.hpp"

namespace topoforge {

inline constexpr std::size_t max_line_length = 1 << 20;

/// What is wrong with one line. The code that knows the file and line makes it a DataError.
class LineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Removes the first line from `text` and returns it without its end: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Throws a LineError if the line is too long or is no text.
void check_line(std::string_view line);

/// Whether the line is a comment (# or % first), or holds nothing but blanks and separators.
bool holds_no_data(std::string_view line);

/// Cuts an input into pieces of whole lines, which threads can parse apart.
class LineChunks {
 public:
  /// Zero bytes that follow each piece, so that a parser may load whole words.
  static constexpr std::size_t padding = 32;
  /// Small enough that a piece is still in the cache when it is parsed.
  static constexpr std::size_t usual_size = 1 << 18;

  explicit LineChunks(Input& input) : input_(input) {}

  /// The next piece, held in `storage`. It is empty at the end. A line above max_line_length may
  /// be cut, but is still too long for check_line().
  std::string_view next(Buffer<char>& storage);

 private:
  Input& input_;
  std::string unfinished_line_;
};

/// Calls `visit(line, number)` for each checked line, and adds the place to any LineError.
void for_each_line(Input& input, const std::function<void(std::string_view, std::size_t)>& visit);

}  // namespace topoforge
