# Defines Pcap::pcap. libpcap has no CMake package, and its pkg-config file needs those of D-Bus.
find_path(Pcap_INCLUDE_DIR pcap/pcap.h)
find_library(Pcap_LIBRARY pcap)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Pcap REQUIRED_VARS Pcap_LIBRARY Pcap_INCLUDE_DIR)
if(Pcap_FOUND AND NOT TARGET Pcap::pcap)
  add_library(Pcap::pcap UNKNOWN IMPORTED)
  set_target_properties(Pcap::pcap PROPERTIES
    IMPORTED_LOCATION ${Pcap_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${Pcap_INCLUDE_DIR})
endif()
