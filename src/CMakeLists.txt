file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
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
