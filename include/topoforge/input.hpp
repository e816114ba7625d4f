#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace topoforge {

/// Fills the start of the span and returns the byte count, which is 0 only at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

inline constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

/// What messages call the file at `path`.
std::string input_name(const std::string& path);

/// The bytes of a file or pipe: decompressed, without a byte-order mark, and as UTF-8 if the
/// mark said UTF-16 or UTF-32. Failures are DataErrors that name the file.
class Input {
 public:
  /// "-" is standard input. A pipe without any bytes is an error, since whatever should have
  /// written to it has failed.
  static Input open(const std::string& path);
  static Input from_bytes(std::string name, std::string bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// The size of a plain regular file, else 0.
  [[nodiscard]] std::size_t size_hint() const { return size_hint_; }

  /// Converts the bytes to come from the encoding that the text declares. A byte-order mark
  /// outranks that, since an editor that saves with one leaves the declaration as it was.
  void declare_encoding(const std::string& encoding);

  /// The next `size` bytes, or all that are left, without consuming them.
  std::string_view peek(std::size_t size);
  /// Fills the span unless the input ends first. Returns the byte count.
  std::size_t read(std::span<char> bytes);

 private:
  Input(std::string name, ByteSource source, std::size_t size_hint);
  static Input decode(Input raw);
  void convert_from(const std::string& encoding);
  std::size_t read_source(std::span<char> bytes);

  std::string name_;
  ByteSource source_;
  std::size_t size_hint_;
  std::string peeked_;
  std::size_t peeked_start_ = 0;
  bool had_mark_ = false;
};

}  // namespace topoforge
