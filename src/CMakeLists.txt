file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# The inner loops of path searches are a few instructions long, and take up to half as long again if
# they happen to straddle a cache line.
set_source_files_properties(measure/distance/ball_kernels.cpp PROPERTIES
                            COMPILE_OPTIONS -falign-loops=64)
add_library(topoforge STATIC ${sources})
add_library(topoforge::topoforge ALIAS topoforge)
target_compile_features(topoforge PUBLIC cxx_std_20)
# The tools and tests see the private headers too. Only include/ is installed.
target_include_directories(topoforge PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(topoforge
  PUBLIC $<BUILD_INTERFACE:tsl::robin_map>
  PRIVATE Boost::iostreams EXPAT::EXPAT fmt::fmt hwy::hwy hwy::hwy_contrib Iconv::Iconv Pcap::pcap
          simdjson::simdjson TBB::tbb
          # These are only headers, which a user of the installed library need not have.
          $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
