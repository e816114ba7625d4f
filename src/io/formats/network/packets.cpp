#include "io/formats/network/packets.hpp"

#include <algorithm>

namespace topoforge {
namespace {

using Bytes = std::string_view;
using namespace std::string_view_literals;

Bytes after(Bytes bytes, std::size_t count) {
  return bytes.substr(std::min(count, bytes.size()));
}

/// 0 past the end, which no protocol here uses.
unsigned byte_at(Bytes bytes, std::size_t place) {
  return place < bytes.size() ? static_cast<unsigned char>(bytes[place]) : 0;
}

unsigned word_at(Bytes bytes, std::size_t place) {
  return byte_at(bytes, place) << 8 | byte_at(bytes, place + 1);
}

// Each of these returns the IP packet inside, or nothing.

Bytes inside_mpls(Bytes labels) {
  while (!labels.empty() && byte_at(labels, 2) % 2 == 0) labels = after(labels, 4);
  return after(labels, 4);
}

Bytes inside_ppp(Bytes frame) {
  const std::size_t size = byte_at(frame, 0) % 2 == 1 ? 1 : 2;  // The protocol may be shortened.
  const unsigned protocol = size == 1 ? byte_at(frame, 0) : word_at(frame, 0);
  if (protocol == 0x0281 || protocol == 0x0283) return inside_mpls(after(frame, size));
  return protocol == 0x21 || protocol == 0x57 ? after(frame, size) : Bytes();
}

Bytes inside_ether_type(unsigned type, Bytes payload) {
  constexpr unsigned longest_frame = 1500;
  while (true) {
    if (type == 0x0800 || type == 0x86dd) return payload;
    if (type == 0x8847 || type == 0x8848) return inside_mpls(payload);
    if (type == 0x8864) return inside_ppp(after(payload, 6));  // PPPoE
    std::size_t header = 0;
    if (type == 0x8100 || type == 0x88a8 || type == 0x9100) header = 4;                  // VLAN
    if (type <= longest_frame && payload.starts_with("\xaa\xaa\3\0\0\0"sv)) header = 8;  // SNAP
    if (header == 0) return {};
    type = word_at(payload, header - 2);
    payload = after(payload, header);
  }
}

Bytes inside(Bytes packet, Framing framing) {
  switch (framing) {
    case Framing::raw:
      return packet;
    case Framing::loopback:
      return after(packet, 4);  // Systems differ in these bytes, so the IP version decides.
    case Framing::ethernet:
      return inside_ether_type(word_at(packet, 12), after(packet, 14));
    case Framing::linux_cooked:
      return inside_ether_type(word_at(packet, 14), after(packet, 16));
    case Framing::linux_cooked_2:
      return inside_ether_type(word_at(packet, 0), after(packet, 20));
    case Framing::ppp:
      if (packet.starts_with("\xff\3")) return inside_ppp(after(packet, 2));
      if (byte_at(packet, 0) % 0x80 != 0x0f) return inside_ppp(packet);
      return inside_ether_type(word_at(packet, 2), after(packet, 4));
    default:
      return {};
  }
}

}  // namespace

std::optional<Addresses> addresses_of(std::string_view packet, Framing framing) {
  const Bytes ip = inside(packet, framing);
  const unsigned version = byte_at(ip, 0) >> 4;
  const unsigned header_words = byte_at(ip, 0) % 16;
  if (version == 4 && header_words >= 5 && ip.size() >= 20) {
    return Addresses{ip.substr(12, 4), ip.substr(16, 4)};
  }
  if (version == 6 && ip.size() >= 40) return Addresses{ip.substr(8, 16), ip.substr(24, 16)};
  return std::nullopt;
}

}  // namespace topoforge
