// Each IP packet of a capture is an arc. libpcap reads the packets in order, other threads hash the
// addresses as bytes, and each distinct address is spelt out once at the end.

#include <arpa/inet.h>
#include <fmt/format.h>
#include <pcap/pcap.h>
#include <stdio_ext.h>

#include <array>
#include <cstdio>
#include <exception>
#include <memory>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "graph/label_index.hpp"
#include "io/attributes/attribute_reader.hpp"
#include "io/formats/network/packets.hpp"
#include "io/formats/reader_parts.hpp"
#include "io/formats/readers.hpp"
#include "io/stream/lines.hpp"

namespace topoforge {
namespace {

constexpr std::string_view tshark_advice =
    "tshark reads it: tshark -r FILE -T fields -E header=y -E occurrence=f -e ip.src -e ip.dst";

std::optional<Framing> framing_of(int link_type) {
  constexpr int raw_on_openbsd = 14;
  switch (link_type) {
    case DLT_EN10MB:
      return Framing::ethernet;
    case DLT_RAW:
    case raw_on_openbsd:
    case DLT_IPV4:
    case DLT_IPV6:
      return Framing::raw;
    case DLT_NULL:
    case DLT_LOOP:
      return Framing::loopback;
    case DLT_LINUX_SLL:
      return Framing::linux_cooked;
    case DLT_LINUX_SLL2:
      return Framing::linux_cooked_2;
    case DLT_PPP:
    case DLT_PPP_SERIAL:
    case DLT_C_HDLC:
      return Framing::ppp;
    case DLT_NETLINK:
    case DLT_CAN_SOCKETCAN:
    case DLT_DBUS:
      return Framing::without_ip;
    default:
      return std::nullopt;
  }
}

/// libpcap on an Input, which it sees as a FILE.
class Capture {
 public:
  explicit Capture(Input& input) : input_(input), buffer_(chunk_size(input)) {
    std::FILE* file = fopencookie(this, "r", {.read = read_input});
    if (file == nullptr) throw std::bad_alloc();
    std::setvbuf(file, buffer_.data(), _IOFBF, buffer_.size());
    __fsetlocking(file, FSETLOCKING_BYCALLER);
    std::array<char, PCAP_ERRBUF_SIZE> cause{};
    pcap_.reset(pcap_fopen_offline(file, cause.data()));
    if (!pcap_) {
      std::fclose(file);
      fail("the capture's header", cause.data());
    }
  }

  [[nodiscard]] Framing framing() const {
    const int link_type = pcap_datalink(pcap_.get());
    if (const auto framing = framing_of(link_type)) return *framing;
    throw DataError(input_.name(),
                    fmt::format("no IP packets can be read from link type {} ({}); {}", link_type,
                                pcap_datalink_val_to_description_or_dlt(link_type), tshark_advice));
  }

  struct Packet {
    /// What was captured of it. It lasts until the next packet is read.
    std::string_view bytes;
    /// Its length on the wire, link layer included.
    std::uint32_t length;
  };

  /// Nothing at the end.
  std::optional<Packet> next_packet() {
    pcap_pkthdr* header = nullptr;
    const u_char* bytes = nullptr;
    const int status = pcap_next_ex(pcap_.get(), &header, &bytes);
    if (status == PCAP_ERROR_BREAK) return std::nullopt;
    ++packets_;
    if (status != 1) fail(fmt::format("packet {}", packets_), pcap_geterr(pcap_.get()));
    return Packet{{reinterpret_cast<const char*>(bytes), header->caplen}, header->len};
  }

  [[nodiscard]] std::size_t packets() const { return packets_; }

 private:
  static ssize_t read_input(void* capture, char* bytes, std::size_t size) {
    auto& self = *static_cast<Capture*>(capture);
    try {
      return static_cast<ssize_t>(self.input_.read({bytes, size}));
    } catch (...) {
      self.failure_ = std::current_exception();  // It must not pass through libpcap, which is C.
      return -1;
    }
  }

  [[noreturn]] void fail(const std::string& place, std::string_view cause) const {
    if (failure_) std::rethrow_exception(failure_);
    const bool is_mixed = cause.find("different from") != std::string_view::npos;
    throw DataError(
        input_.name(),
        is_mixed ? fmt::format("libpcap refuses interfaces that differ in link type or snapshot "
                               "length ({}); {}",
                               cause, tshark_advice)
                 : fmt::format("{} is cut short or corrupt: {}", place, cause));
  }

  Input& input_;
  Buffer<char> buffer_;
  std::exception_ptr failure_;
  std::unique_ptr<pcap_t, decltype(&pcap_close)> pcap_{nullptr, pcap_close};
  std::size_t packets_ = 0;
};

Labels spelt_out(const Labels& addresses) {
  Labels labels;
  std::array<char, INET6_ADDRSTRLEN> text{};
  for (NodeId node = 0; node < addresses.size(); ++node) {
    labels.add(inet_ntop(addresses[node].size() == 4 ? AF_INET : AF_INET6, addresses[node].data(),
                         text.data(), text.size()));
  }
  return labels;
}

}  // namespace

bool is_pcap(Input& /*input*/, const FileStart& start) {
  return starts_with_any(start.bytes,
                         {"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1",
                          "\xa1\xb2\x3c\x4d", "\x34\xcd\xb2\xa1", "\xa1\xb2\xcd\x34"}) ||
         (start.bytes.starts_with("\n\r\r\n") && start.bytes.find('\0') != std::string::npos);
}

LoadedGraph read_pcap(Input& input, const ReadOptions& options) {
  struct Piece {
    Labels addresses;
    LabelBatch hashed;
  };
  std::vector<Piece> pieces(pipeline_slots(input));
  Capture capture(input);
  const Framing framing = capture.framing();
  LoadedGraph loaded{.graph = {.directed = true}};
  LabelIndex index;
  AttributeReader traffic(options, {Owner::edge});
  const auto bytes_column = traffic.column("bytes");
  const auto packets_column = traffic.column("packets");
  std::size_t arcs = 0;

  const auto read_packets = [&](std::size_t slot) {
    constexpr NodeId addresses_per_piece = 1 << 14;
    Labels& addresses = pieces[slot].addresses;
    addresses.clear();
    while (addresses.size() < addresses_per_piece) {
      const auto packet = capture.next_packet();
      if (!packet) break;
      if (const auto ends = addresses_of(packet->bytes, framing)) {
        traffic.set(bytes_column, arcs, packet->length, capture.packets());
        traffic.set(packets_column, arcs++, 1, capture.packets());
        addresses.add(ends->source);
        addresses.add(ends->target);
      }
    }
    return addresses.size() > 0;
  };
  run_pipeline(
      {.slots = pieces.size(),
       .start = read_packets,
       .work = [&](std::size_t slot) { pieces[slot].hashed.assign(pieces[slot].addresses); },
       .finish =
           [&](std::size_t slot) {
             append_edges(loaded.graph.edges, index.resolve(pieces[slot].hashed));
           }});

  loaded.labels = spelt_out(index.labels());
  loaded.edge_attributes = std::move(traffic).finish(arcs, input.name());
  if (loaded.graph.edges.empty()) {
    loaded.notes.emplace_back("the capture has no IP packets");
  } else if (const std::size_t others = capture.packets() - loaded.graph.edges.size(); others > 0) {
    loaded.notes.push_back("passed over " + counted(others, "packet") + " without IP addresses");
  }
  return loaded;
}

}  // namespace topoforge
