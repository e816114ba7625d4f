#include <fmt/format.h>

#include "base/parallel.hpp"
#include "io/stream/compression.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace topoforge::test {
namespace {

using namespace std::string_literals;

std::string words(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

std::string pcap(std::size_t link_type, const std::vector<std::string>& packets) {
  std::string file = words({0xa1b2c3d4, 0x00040002, 0, 0, 65535, link_type});
  for (const std::string& packet : packets) file += words({0, 0, packet.size(), 1500}) + packet;
  return file;
}

/// With an interface for each link type, and one packet on the first.
std::string pcapng(std::initializer_list<std::size_t> link_types, const std::string& packet) {
  std::string file = words({0x0a0d0d0a, 28, 0x1a2b3c4d, 1, 0xffffffff, 0xffffffff, 28});
  for (const std::size_t link_type : link_types) file += words({1, 20, link_type, 65535, 20});
  const std::size_t size = 32 + packet.size();
  return file + words({6, size, 0, 0, 0, packet.size(), packet.size()}) + packet + words({size});
}

/// The low byte of each number comes first in its address.
std::string ipv4(std::size_t source = 0x0200000a, std::size_t target = 0x34333231) {
  return words({0x45, 0, 0, source, target});
}

}  // namespace

TEST_CASE("addresses are found behind every link layer") {
  const std::string macs(12, 'm');
  const std::string ipv6 = words({0x60, 0, 0xb80d0120, 0, 0, 0x01000000, 0, 0, 0, 0x01000000});
  for (const auto& [link_type, header] :
       std::vector<std::pair<std::size_t, std::string>>{{1, macs + "\x08\0"s},
                                                        {1, macs + "\x88\xa8vv\x81\0vv\x08\0"s},
                                                        {1, macs + "\x88\x47ll\0tll\1t"s},
                                                        {1, macs + "\x88\x64sessio\0\x21"s},
                                                        {1, macs + "\0\x40\xaa\xaa\3\0\0\0\x08\0"s},
                                                        {0, "\2\0\0\0"s},
                                                        {108, "\0\0\0\2"s},
                                                        {12, ""},
                                                        {101, ""},
                                                        {9, "\xff\3\0\x21"s},
                                                        {104, "\x0f\0\x08\0"s},
                                                        {113, std::string(14, 's') + "\x08\0"s},
                                                        {276, "\x08\0"s + std::string(18, 's')}}) {
    INFO(link_type);
    CHECK(edges_of(pcap(link_type, {header + ipv4()})) == "10.0.0.2>49.50.51.52");
    CHECK(edges_of(pcap(link_type, {header + ipv4().substr(0, 19)})).empty());
  }
  const std::string arp = macs + "\x08\6" + ipv4();
  CHECK(edges_of(pcap(1, {arp, macs + "\x86\xdd" + ipv6})) == "2001:db8::1>::1");
  CHECK(edges_of(pcapng({101}, ipv6)) == "2001:db8::1>::1");
  CHECK(read_text(pcap(253, {ipv4()})).notes == std::vector{"the capture has no IP packets"s});
}

TEST_CASE("an arc counts its packets, and their bytes on the wire") {
  const LoadedGraph loaded = read_text(pcap(101, {ipv4(1, 2), ipv4(2, 1), ipv4(1, 2)}));
  CHECK(find_attribute(loaded.edge_attributes, "packets")->numbers == Buffer<double>{2.0, 1.0});
  CHECK(find_attribute(loaded.edge_attributes, "bytes")->numbers == Buffer<double>{3000.0, 1500.0});
}

TEST_CASE("a capture that libpcap refuses is explained") {
  const std::string whole = pcap(101, {ipv4(), ipv4()});
  CHECK(contains(refusal_of(whole.substr(0, whole.size() - 1)), "packet 2 is cut short"));
  CHECK(contains(refusal_of(whole.substr(0, 10)), "header is cut short"));
  CHECK(contains(refusal_of(pcapng({101, 1}, ipv4())), "differ in link type"));
  CHECK(contains(refusal_of(pcap(127, {ipv4()})), "tshark -r"));
}

TEST_CASE("a long compressed capture gives each packet's edge, unless its checksum is wrong") {
  std::vector<std::string> packets;
  for (std::size_t host = 0; host < 40'000; ++host) packets.push_back(ipv4(host, host + 1));
  const std::string plain = pcap(101, packets);
  Buffer<char> bytes(plain.begin(), plain.end());
  compress(bytes, Compression::gzip);
  std::string packed(bytes.begin(), bytes.end());
  run_with_threads(3, [&] {
    CHECK((read_text(packed).graph.edges == path_graph(40'001).edges));
    packed[packed.size() - 6] ^= 1;
    CHECK(contains(refusal_of(packed), "the gzip data"));
  });
}

}  // namespace topoforge::test
