#include "io/formats/keyed/gml_tokens.hpp"

#include <algorithm>
#include <cstring>

#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

bool ends_word(char byte) {
  return static_cast<unsigned char>(byte) <= ' ' || byte == '[' || byte == ']' || byte == '"';
}

}  // namespace

void GmlTokens::refill() {
  const auto kept = static_cast<std::size_t>(end_ - cursor_);
  std::memmove(window_.data(), cursor_, kept);
  const std::size_t chunk = chunk_size(input_);
  const std::size_t wanted = chunk < LineChunks::usual_size ? chunk : 4 * max_line_length;
  window_.resize(kept + wanted + 1);
  const std::size_t count = input_.read({window_.data() + kept, wanted});
  has_more_ = count == wanted;
  window_[kept + count] = '\0';
  cursor_ = window_.data();
  end_ = cursor_ + kept + count;
}

std::string_view GmlTokens::take_string() {
  const std::string_view rest(cursor_, end_);
  const std::size_t close = rest.find('"', 1);
  if (close == std::string_view::npos && !has_more_) {
    throw LineError("the string that starts here is not closed");
  }
  const std::string_view token = rest.substr(0, std::min(close, rest.size()) + 1);
  check_line(token);
  line_ += count_line_ends(token);
  cursor_ += token.size();
  return token;
}

std::string_view GmlTokens::next() {
  while (true) {
    if (has_more_ && end_ - cursor_ <= std::ptrdiff_t{max_line_length} + 1) refill();
    const char* start = cursor_;
    switch (*start) {
      case ' ':
      case '\t':
        while (*++start == ' ') {
        }
        cursor_ = start;
        continue;
      case '\r':
        line_ += *++cursor_ != '\n';
        continue;
      case '\n':
        ++line_;
        ++cursor_;
        continue;
      default:
        if (start == end_) return {};
    }
    token_line_ = line_;
    if (*start == '"') return take_string();
    const char* stop = start + 1;
    if (*start == '#') {
      stop += std::strcspn(stop, "\r\n");
    } else if (*start != '[' && *start != ']') {
      while (!ends_word(*stop)) ++stop;
    }
    const std::string_view token(start, stop);
    if (*start == '\0' || token.size() > max_line_length) check_line(token);
    cursor_ = stop;
    if (*start != '#') return token;
  }
}

}  // namespace topoforge
