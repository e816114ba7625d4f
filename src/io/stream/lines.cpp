// Cuts text into lines and records, and a stream into pieces of whole records for threads. A piece
// can end at any line end unless a quoted field is open there, which an even count of quotes rules
// out without parsing.

#include "io/stream/lines.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "topoforge/error.hpp"

namespace topoforge {

namespace {

constexpr std::size_t none = std::string_view::npos;

constexpr std::array separators{' ', '\t', ',', ';', '|'};

/// In windows, so that a text without one kind of line end is not searched whole for each line.
std::size_t first_line_end(std::string_view text) {
  constexpr std::size_t window_size = 512;
  for (std::size_t start = 0; start < text.size(); start += window_size) {
    const std::string_view window = text.substr(start, window_size);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != none) return start + end;
  }
  return text.size();
}

bool has_odd_quotes(std::string_view text) {
  const std::size_t first = text.find('"');
  if (first == none) return false;
  std::uint8_t parity = 0;  // A byte, so that the loop is vectorised at full width.
  for (const char byte : text.substr(first)) parity ^= byte == '"';
  return parity != 0;
}

struct RecordEnd {
  std::size_t place;
  /// A quote is not closed, and the record has been ended with the line that opens it.
  bool is_open = false;
};

RecordEnd find_record_end(std::string_view text, std::string_view delimiters) {
  std::string_view record = text.substr(0, first_line_end(text));
  if (delimiters.empty() || !has_odd_quotes(record) || is_comment(record)) return {record.size()};
  for (std::size_t quote = record.find('"'); quote != none; quote = record.find('"', quote + 1)) {
    const std::size_t before = record.substr(0, quote).find_last_not_of(' ');
    if (before != none && delimiters.find(record[before]) == none) continue;
    quote = closing_quote(text, quote);
    if (quote == none) return {record.size(), true};
    if (quote > record.size()) record = text.substr(0, quote + first_line_end(text.substr(quote)));
  }
  return {record.size()};
}

std::string_view take_until(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(end);
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return taken;
}

/// How much of some whole lines is whole records.
std::size_t size_of_whole_records(std::string_view lines, std::string_view delimiters) {
  if (delimiters.empty() || !has_odd_quotes(lines)) return lines.size();
  std::string_view rest = lines;
  while (!rest.empty()) {
    const RecordEnd end = find_record_end(rest, delimiters);
    if (end.is_open) break;
    take_until(rest, end.place);
  }
  return lines.size() - rest.size();
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  return take_until(text, first_line_end(text));
}

std::string_view take_record(std::string_view& text, std::string_view delimiters) {
  return take_until(text, find_record_end(text, delimiters).place);
}

std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t close = text.find('"', open + 1);
  while (close != none && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
  return close;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t ends = 0;
  for (std::size_t end = first_line_end(text); end < text.size(); end = first_line_end(text)) {
    take_until(text, end);
    ++ends;
  }
  return ends;
}

std::string on_one_line(std::string_view text) {
  std::string line(take_line(text));
  while (!text.empty()) line.append(" ").append(take_line(text));
  return line;
}

void check_line(std::string_view line, std::size_t longest) {
  if (line.find('\0') != none) {
    throw LineError("holds a NUL byte: the file is damaged, binary, or UTF-16 without its mark");
  }
  if (line.size() > longest) {
    throw LineError("is longer than the limit of " + counted(longest, "byte"));
  }
}

bool is_comment(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') || line.starts_with('%');
}

bool holds_no_data(std::string_view line) {
  if (is_comment(line)) return true;
  if (line.starts_with("```")) return line.find_first_of(" \t,;|") == none;
  for (; !line.empty(); line.remove_prefix(1)) {
    if (line.starts_with(R"("")") && !line.starts_with(R"(""")")) {
      line.remove_prefix(1);
    } else if (std::ranges::count(separators, line.front()) == 0) {
      return false;
    }
  }
  return true;
}

LineChunks::LineChunks(Input& input, std::size_t longest, std::string_view delimiters)
    : input_(input), chunk_size_(chunk_size(input)), longest_(longest), delimiters_(delimiters) {}

std::string_view LineChunks::next(Buffer<char>& storage) {
  std::size_t size = unfinished_.size();
  storage.resize(size);
  unfinished_.copy(storage.data(), size);
  std::size_t whole = 0;
  while (whole == 0) {
    // Growing with a long line keeps the searches for its end linear.
    const std::size_t wanted = std::max(chunk_size_, size / 2);
    storage.resize(size + wanted + padding);
    const std::size_t count = input_.read({storage.data() + size, wanted});
    size += count;
    if (count < wanted) {
      whole = size;
      break;
    }
    // A last CR may be half of a CRLF, so it ends no piece.
    const std::string_view text(storage.data(), storage[size - 1] == '\r' ? size - 1 : size);
    const auto last_end = std::find_if(text.rbegin(), text.rend(),
                                       [](char byte) { return byte == '\n' || byte == '\r'; });
    whole = size_of_whole_records({text.begin(), last_end.base()}, delimiters_);
    if (whole == 0 && text.size() > longest_) whole = size;
  }
  unfinished_.assign(storage.data() + whole, size - whole);
  std::fill_n(storage.data() + whole, padding, '\0');
  return {storage.data(), whole};
}

std::size_t chunk_size(Input& input) {
  return input.peek(LineChunks::usual_size - 1).size() + 1;
}

std::size_t pipeline_slots(Input& input) {
  return chunk_size(input) < LineChunks::usual_size ? 1 : 2 * thread_count();
}

void for_each_line(Input& input, const std::function<void(std::string_view, std::size_t)>& visit) {
  LineChunks chunks(input);
  Buffer<char> storage;
  std::size_t number = 0;
  try {
    for (auto text = chunks.next(storage); !text.empty(); text = chunks.next(storage)) {
      while (!text.empty()) {
        const std::string_view line = take_line(text);
        ++number;
        check_line(line);
        visit(line, number);
      }
    }
  } catch (const LineError& error) {
    throw DataError(input.name(), number, error.what());
  }
}

}  // namespace topoforge
