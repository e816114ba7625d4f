// Usage: ns3_echo Inet|Orbis FILE
// Loads a topology with ns-3's own reader, and simulates one packet there and back across it,
// from the first link's source to the last link's target, over the fewest hops. An Inet link's
// weight is its latency in ms. An Orbis link has none, and takes 1 ms. All carry 1 Gbit/s.

#include <ns3/internet-stack-helper.h>
#include <ns3/ipv4-address-helper.h>
#include <ns3/nix-vector-helper.h>
#include <ns3/point-to-point-helper.h>
#include <ns3/simulator.h>
#include <ns3/string.h>
#include <ns3/topology-reader-helper.h>
#include <ns3/udp-echo-helper.h>
#include <ns3/uinteger.h>

#include <iostream>
#include <string>

namespace {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the trace source fixes the signature.
void report_echo(ns3::Ptr<const ns3::Packet> /*packet*/) {
  std::cout << "the echo came after " << ns3::Simulator::Now().GetSeconds() * 1e3 << " ms\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  ns3::TopologyReaderHelper files;
  files.SetFileType(argv[1]);
  files.SetFileName(argv[2]);
  const ns3::Ptr<ns3::TopologyReader> reader = files.GetTopologyReader();
  const ns3::NodeContainer nodes = reader->Read();
  std::cout << nodes.GetN() << " nodes and " << reader->LinksSize() << " links\n";
  if (reader->LinksEmpty()) return 1;

  ns3::InternetStackHelper stack;
  stack.SetRoutingHelper(ns3::Ipv4NixVectorHelper());  // Finds only the routes that are used.
  stack.SetIpv6StackInstall(false);
  stack.Install(nodes);
  ns3::PointToPointHelper wire;
  wire.SetDeviceAttribute("DataRate", ns3::StringValue("1Gbps"));
  ns3::Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
  ns3::Ipv4InterfaceContainer last_link;
  std::string target;
  for (auto link = reader->LinksBegin(); link != reader->LinksEnd(); ++link) {
    if (link->GetFromNode() == link->GetToNode()) continue;
    std::string latency = "1";
    link->GetAttributeFailSafe("Weight", latency);  // ns-3 only reads it, and applies nothing.
    wire.SetChannelAttribute("Delay", ns3::TimeValue(ns3::Seconds(std::stod(latency) / 1e3)));
    target = link->GetToNodeName();
    last_link = addresses.Assign(wire.Install(link->GetFromNode(), link->GetToNode()));
    addresses.NewNetwork();
  }

  std::cout << "a round trip from node " << reader->LinksBegin()->GetFromNodeName() << " to node "
            << target << "\n";
  constexpr int echo_port = 7;
  ns3::UdpEchoServerHelper(echo_port).Install(nodes);
  ns3::UdpEchoClientHelper client(last_link.GetAddress(1), echo_port);
  client.SetAttribute("MaxPackets", ns3::UintegerValue(1));
  const ns3::Ptr<ns3::Application> sender = client.Install(nodes.Get(0)).Get(0);
  sender->TraceConnectWithoutContext("Rx", ns3::MakeCallback(&report_echo));
  ns3::Simulator::Run();
  ns3::Simulator::Destroy();
  return 0;
}
