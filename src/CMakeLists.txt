file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(topoforge STATIC ${sources})
add_library(topoforge::topoforge ALIAS topoforge)
target_compile_features(topoforge PUBLIC cxx_std_20)
# Highway includes each SIMD source again, by its path from the project's root.
target_include_directories(topoforge PUBLIC ${PROJECT_SOURCE_DIR}/include
                                     PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(topoforge
  PUBLIC tsl::robin_map
  PRIVATE Boost::iostreams Eigen3::Eigen EXPAT::EXPAT fmt::fmt hwy::hwy hwy::hwy_contrib
          Iconv::Iconv nlohmann_json::nlohmann_json Pcap::pcap TBB::tbb)
