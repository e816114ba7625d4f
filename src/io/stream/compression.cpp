#include "io/stream/compression.hpp"

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <memory>

#include "topoforge/error.hpp"
#include "topoforge/types.hpp"

namespace topoforge {
namespace {

namespace streams = boost::iostreams;

constexpr Names<Compression, 3> suffixes{
    {{".gz", Compression::gzip}, {".bz2", Compression::bzip2}, {".xz", Compression::xz}}};
constexpr Names<Compression, 3> titles{
    {{"gzip", Compression::gzip}, {"bzip2", Compression::bzip2}, {"xz", Compression::xz}}};
constexpr int buffer_size = 1 << 16;

struct SourceDevice {
  using char_type = char;
  using category = streams::source_tag;

  ByteSource source;

  [[nodiscard]] std::streamsize read(char* bytes, std::streamsize size) const {
    const std::size_t count = source({bytes, static_cast<std::size_t>(size)});
    return count > 0 ? static_cast<std::streamsize>(count) : -1;
  }
};

}  // namespace

Compression compression_of_content(std::string_view first_bytes) {
  if (first_bytes.starts_with("\x1f\x8b")) return Compression::gzip;
  if (first_bytes.starts_with("\xfd\x37zXZ")) return Compression::xz;
  // "BZh" alone could begin a label, so the mark of the first block, or of the end, must follow.
  if (first_bytes.starts_with("BZh") && first_bytes.size() >= compression_magic_size) {
    const std::string_view mark = first_bytes.substr(4, 6);
    if (mark == "1AY&SY" || mark == "\x17rE8P\x90") return Compression::bzip2;
  }
  return Compression::none;
}

Compression compression_of_path(std::string_view path) {
  for (const auto& [suffix, compression] : suffixes) {
    if (path.ends_with(suffix)) return compression;
  }
  return Compression::none;
}

std::string_view compression_suffix(Compression compression) {
  return name_of(suffixes, compression);
}

std::string_view without_compression_suffix(std::string_view path) {
  return path.substr(0, path.size() - compression_suffix(compression_of_path(path)).size());
}

ByteSource decompress(ByteSource source, Compression compression, const std::string& name) {
  auto chain = std::make_shared<streams::filtering_istreambuf>();
  if (compression == Compression::gzip) {
    chain->push(streams::gzip_decompressor(streams::gzip::default_window_bits, buffer_size),
                buffer_size);
  } else if (compression == Compression::bzip2) {
    chain->push(streams::bzip2_decompressor(false, buffer_size), buffer_size);
  } else if (compression == Compression::xz) {
    chain->push(streams::lzma_decompressor(buffer_size), buffer_size);
  }
  chain->push(SourceDevice{std::move(source)}, buffer_size);
  return [chain, compression, name](std::span<char> bytes) {
    try {
      return static_cast<std::size_t>(chain->sgetn(bytes.data(), std::ssize(bytes)));
    } catch (const std::ios_base::failure&) {
      throw DataError(name, "the " + std::string(name_of(titles, compression)) +
                                " data is cut short or corrupt");
    }
  };
}

void compress(Buffer<char>& bytes, Compression compression) {
  if (compression == Compression::none) return;
  std::string member;
  streams::filtering_ostreambuf chain;
  if (compression == Compression::gzip) {
    // On edge lists the default level takes several times as long to save a few per cent.
    chain.push(streams::gzip_compressor(streams::gzip::best_speed));
  } else if (compression == Compression::bzip2) {
    chain.push(streams::bzip2_compressor());
  } else {
    chain.push(streams::lzma_compressor(streams::lzma::best_speed));
  }
  chain.push(streams::back_inserter(member));
  chain.sputn(bytes.data(), std::ssize(bytes));
  chain.reset();
  bytes.assign(member.begin(), member.end());
}

}  // namespace topoforge
