# All that the build and the tests need, without root. See docs/install.md.
name: topoforge
channels: [conda-forge]
dependencies:
  - catch2
  - cli11
  - cmake
  - cxx-compiler
  - eigen
  - expat
  - fmt
  - libboost-devel
  - libhwy
  - libpcap
  - make
  - nlohmann_json
  - simdjson
  - spdlog >=1.12
  - tbb-devel
  - tsl_robin_map
