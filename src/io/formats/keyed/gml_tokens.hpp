#pragma once

#include <cstddef>
#include <string_view>

#include "topoforge/buffer.hpp"
#include "topoforge/input.hpp"

namespace topoforge {

/// Cuts a stream into brackets, strings and words. A whole file may be one line.
class GmlTokens {
 public:
  explicit GmlTokens(Input& input) : input_(input) {}

  /// The next token, which lasts until the next call. A string keeps its quotes. Empty at the end.
  /// Throws a LineError.
  std::string_view next();

  /// The line of the last token.
  [[nodiscard]] std::size_t line() const { return token_line_; }

 private:
  /// Reads on, so that all of the next token is held if it is within the limit.
  void refill();
  std::string_view take_string();

  Input& input_;
  /// Ends in a NUL, at which every scan stops.
  Buffer<char> window_{'\0'};
  const char* cursor_ = window_.data();
  const char* end_ = cursor_;
  bool has_more_ = true;
  std::size_t line_ = 1;
  std::size_t token_line_ = 1;
};

}  // namespace topoforge
