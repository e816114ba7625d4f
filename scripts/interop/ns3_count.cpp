// Usage: ns3_count Inet|Orbis FILE
// Prints the nodes and links that ns-3's own topology reader finds in the file.

#include <ns3/node-container.h>
#include <ns3/topology-reader-helper.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  ns3::TopologyReaderHelper helper;
  helper.SetFileType(argv[1]);
  helper.SetFileName(argv[2]);
  const ns3::Ptr<ns3::TopologyReader> reader = helper.GetTopologyReader();
  const ns3::NodeContainer nodes = reader->Read();
  std::cout << nodes.GetN() << ' ' << reader->LinksSize() << '\n';
  return 0;
}
