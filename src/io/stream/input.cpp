#include "topoforge/input.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/text.hpp"
#include "io/stream/compression.hpp"
#include "topoforge/error.hpp"
#include "topoforge/output.hpp"

namespace topoforge {
namespace {

/// The encoding that a byte-order mark declares, if it is not UTF-8.
const char* wide_encoding(std::string_view start) {
  using namespace std::string_view_literals;
  if (start == "\xff\xfe\0\0"sv || start == "\0\0\xfe\xff"sv) return "UTF-32";
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return "UTF-16";
  return nullptr;
}

ByteSource as_utf8(const std::shared_ptr<Input>& wide, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw DataError(wide->name(), "declares the unknown encoding " + excerpt(encoding));
  }
  const std::shared_ptr<void> converter(opened, iconv_close);
  return [=, held = std::string(), narrow = std::string()](std::span<char> bytes) mutable {
    constexpr std::size_t step = 1 << 14;
    for (std::size_t count = step; narrow.empty() && count > 0;) {
      held.resize(held.size() + step);
      count = wide->read(std::span(held).last(step));
      held.resize(held.size() - step + count);
      narrow.resize(4 * held.size());
      char* from = held.data();
      char* into = narrow.data();
      std::size_t from_left = held.size();
      std::size_t into_left = narrow.size();
      iconv(converter.get(), &from, &from_left, &into, &into_left);
      // Only a part of one character may wait for more.
      if (from_left > (count > 0 ? 3 : 0)) {
        throw DataError(wide->name(), "the " + encoding + " text is cut short or corrupt");
      }
      held.erase(0, held.size() - from_left);
      narrow.resize(narrow.size() - into_left);
    }
    const std::size_t copied = narrow.copy(bytes.data(), bytes.size());
    narrow.erase(0, copied);
    return copied;
  };
}

}  // namespace

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

Input::Input(std::string name, ByteSource source, std::size_t size_hint)
    : name_(std::move(name)), source_(std::move(source)), size_hint_(size_hint) {}

Input Input::open(const std::string& path) {
  const std::string name = input_name(path);
  const auto file = std::make_shared<Descriptor>(
      path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file->get() < 0 || fstat(file->get(), &status) != 0) throw system_failure(name);

  const auto source = [file, name](std::span<char> bytes) {
    while (true) {
      const ssize_t count = ::read(file->get(), bytes.data(), bytes.size());
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) throw system_failure(name);
    }
  };
  Input raw(name, source, S_ISREG(status.st_mode) ? std::size_t(status.st_size) : 0);
  if ((S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)) && raw.peek(1).empty()) {
    throw DataError(name, "the pipe is empty; has the command before it failed?");
  }
  return decode(std::move(raw));
}

Input Input::from_bytes(std::string name, std::string bytes) {
  Input raw(std::move(name), nullptr, bytes.size());
  raw.peeked_ = std::move(bytes);
  return decode(std::move(raw));
}

Input Input::decode(Input raw) {
  Input input = std::move(raw);
  const Compression compression = compression_of_content(input.peek(compression_magic_size));
  if (compression != Compression::none) {
    const auto packed = std::make_shared<Input>(std::move(input));
    const auto read_packed = [packed](std::span<char> bytes) { return packed->read(bytes); };
    input = Input(packed->name(), decompress(read_packed, compression, packed->name()), 0);
  }
  if (const char* encoding = wide_encoding(input.peek(4))) {
    input.convert_from(encoding);
    input.had_mark_ = true;
  }
  while (input.peek(3) == utf8_mark) {
    input.peeked_start_ += 3;
    input.had_mark_ = true;
  }
  return input;
}

void Input::convert_from(const std::string& encoding) {
  const auto encoded = std::make_shared<Input>(std::move(*this));
  *this = Input(encoded->name(), as_utf8(encoded, encoding), 0);
}

void Input::declare_encoding(const std::string& encoding) {
  if (!had_mark_ && lower_case(encoding) != "utf-8") convert_from(encoding);
}

std::size_t Input::read_source(std::span<char> bytes) {
  std::size_t filled = 0;
  while (source_ && filled < bytes.size()) {
    const std::size_t count = source_(bytes.subspan(filled));
    if (count == 0) source_ = nullptr;
    filled += count;
  }
  return filled;
}

std::string_view Input::peek(std::size_t size) {
  // In steps, so that a small file does not pay for clearing a large buffer.
  while (source_ && peeked_.size() < peeked_start_ + size) {
    const std::size_t held = peeked_.size();
    peeked_.resize(std::min(peeked_start_ + size, std::max(2 * held, size_hint_) + (1 << 14)));
    peeked_.resize(held + read_source(std::span(peeked_).subspan(held)));
  }
  return std::string_view(peeked_).substr(peeked_start_, size);
}

std::size_t Input::read(std::span<char> bytes) {
  const std::size_t copied = peeked_.copy(bytes.data(), bytes.size(), peeked_start_);
  peeked_start_ += copied;
  return copied + read_source(bytes.subspan(copied));
}

}  // namespace topoforge
