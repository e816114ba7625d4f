#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "topoforge/buffer.hpp"
#include "topoforge/input.hpp"

namespace topoforge {

inline constexpr std::size_t max_line_length = 1 << 20;

/// What is wrong with one line. The code that knows the file and line makes it a DataError.
class LineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Removes the first line from `text` and returns it without its end: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// As take_line(), but goes on past the line ends inside a quoted field, which is one that opens
/// with a quote at the start or after one of `delimiters`. Without any, that is never.
std::string_view take_record(std::string_view& text, std::string_view delimiters);

/// The place of the quote that closes the one at `open`, passing over doubled ones, or npos.
std::size_t closing_quote(std::string_view text, std::size_t open);

std::size_t count_line_ends(std::string_view text);

/// The text with a blank for each line end. Every label goes through this, so that it can be
/// written on one line.
std::string on_one_line(std::string_view text);

/// Throws a LineError if the line is too long or is no text.
void check_line(std::string_view line, std::size_t longest = max_line_length);

/// Files that are joined bring their byte-order marks along.
inline std::string_view without_mark(std::string_view line) {
  return line.substr(line.starts_with(utf8_mark) ? utf8_mark.size() : 0);
}

/// Whether # or % comes first.
bool is_comment(std::string_view line);

/// Whether the line is a comment, the fence around pasted code, or only empty fields.
bool holds_no_data(std::string_view line);

/// Cuts an input into pieces of whole records, which threads can parse apart.
class LineChunks {
 public:
  /// Zero bytes that follow each piece, so that a parser may load whole words.
  static constexpr std::size_t padding = 32;
  /// Small enough that a piece is still in the cache when it is parsed.
  static constexpr std::size_t usual_size = 1 << 18;

  /// `delimiters` is as for take_record().
  explicit LineChunks(Input& input, std::size_t longest = max_line_length,
                      std::string_view delimiters = {});

  /// The next piece, held in `storage`. It is empty at the end. A record above `longest` may be
  /// cut, but is still too long for check_line().
  std::string_view next(Buffer<char>& storage);

 private:
  Input& input_;
  std::size_t chunk_size_;
  std::size_t longest_;
  std::string delimiters_;
  std::string unfinished_;
};

/// How much to read at a time: LineChunks::usual_size, or less if that is more than all there is.
std::size_t chunk_size(Input& input);

/// How many pieces of this input a pipeline should hold. A small one is not worth waking threads.
std::size_t pipeline_slots(Input& input);

/// Calls `visit(line, number)` for each checked line, and adds the place to any LineError.
void for_each_line(Input& input, const std::function<void(std::string_view, std::size_t)>& visit);

}  // namespace topoforge
