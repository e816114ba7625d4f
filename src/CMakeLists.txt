file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(topoforge STATIC ${sources})
add_library(topoforge::topoforge ALIAS topoforge)
target_compile_features(topoforge PUBLIC cxx_std_20)
# Highway includes each SIMD source again, by its path from the project's root.
target_include_directories(topoforge PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                     PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(topoforge
  PUBLIC tsl::robin_map
  PRIVATE Boost::iostreams EXPAT::EXPAT fmt::fmt hwy::hwy hwy::hwy_contrib Iconv::Iconv Pcap::pcap
          TBB::tbb
          # These are only headers, which a user of the installed library need not have.
          $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
