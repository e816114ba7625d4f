#pragma once

#include <optional>
#include <string_view>

namespace topoforge {

/// How a capture's link layer leads to the IP header.
enum class Framing {
  raw,
  loopback,
  ethernet,
  linux_cooked,
  linux_cooked_2,
  ppp,  ///< Cisco's HDLC too.
  without_ip,
};

/// Four bytes each for IPv4, and sixteen for IPv6.
struct Addresses {
  std::string_view source;
  std::string_view target;
};

/// Those of the outermost IP header, behind any VLAN tags, MPLS labels, PPPoE or SNAP header.
/// Nothing if there is none, or if it was not captured up to the addresses.
std::optional<Addresses> addresses_of(std::string_view packet, Framing framing);

}  // namespace topoforge
