#include "topoforge/io/lines.hpp"

#include <algorithm>

#include "topoforge/base/error.hpp"
#include "topoforge/base/text.hpp"

namespace topoforge {

std::string_view take_line(std::string_view& text) {
  const auto is_end = [](char byte) { return byte == '\n' || byte == '\r'; };
  const std::string_view line(text.begin(), std::ranges::find_if(text, is_end));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

void check_line(std::string_view line) {
  if (line.find('\0') != std::string_view::npos) {
    throw LineError("holds a NUL byte: the file is damaged, binary, or UTF-16 without its mark");
  }
  if (line.size() > max_line_length) {
    throw LineError("is longer than the limit of " + counted(max_line_length, "byte"));
  }
}

bool holds_no_data(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') || line.starts_with('%') || std::ranges::all_of(line, [](char byte) {
           return byte == ',' || byte == ';' || byte == '|' || byte == ' ' || byte == '\t' ||
                  byte == '"';
         });
}

std::string_view LineChunks::next(Buffer<char>& storage) {
  std::size_t size = unfinished_line_.size();
  storage.resize(size);
  unfinished_line_.copy(storage.data(), size);
  std::size_t whole = 0;
  while (whole == 0) {
    storage.resize(size + usual_size + padding);
    const std::size_t count = input_.read({storage.data() + size, usual_size});
    size += count;
    if (count < usual_size) {
      whole = size;
      break;
    }
    // A last CR may be half of a CRLF, so it ends no piece.
    const std::size_t searched = storage[size - 1] == '\r' ? size - 1 : size;
    whole = std::string_view(storage.data(), searched).find_last_of("\r\n") + 1;
    if (whole == 0 && searched > max_line_length) whole = size;
  }
  unfinished_line_.assign(storage.data() + whole, size - whole);
  std::fill_n(storage.data() + whole, padding, '\0');
  return {storage.data(), whole};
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
