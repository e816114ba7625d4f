#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "topoforge/buffer.hpp"
#include "topoforge/input.hpp"
#include "topoforge/output.hpp"

namespace topoforge {

/// How many bytes compression_of_content() needs.
inline constexpr std::size_t compression_magic_size = 10;

Compression compression_of_content(std::string_view first_bytes);
Compression compression_of_path(std::string_view path);

/// .gz, .bz2, .xz or nothing.
std::string_view compression_suffix(Compression compression);

/// The path without .gz, .bz2 or .xz.
std::string_view without_compression_suffix(std::string_view path);

/// The decompressed bytes of all members. Reading throws a DataError about `name` on damage.
ByteSource decompress(ByteSource source, Compression compression, const std::string& name);

/// Replaces the bytes by one whole compressed member. Members may be concatenated, which lets
/// threads compress the pieces of a file apart.
void compress(Buffer<char>& bytes, Compression compression);

}  // namespace topoforge
