find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(topoforge-tests ${test_sources})
set_target_properties(topoforge-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(topoforge-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(topoforge-tests PRIVATE
  TOPOFORGE_ROOT="${PROJECT_SOURCE_DIR}" TOPOFORGE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# The tests' own code is not worth the time that it takes to optimise.
target_compile_options(topoforge-tests PRIVATE -O1)
target_link_libraries(topoforge-tests PRIVATE
  topoforge Catch2::Catch2 Eigen3::Eigen fmt::fmt hwy::hwy nlohmann_json::nlohmann_json)
add_dependencies(topoforge-tests tools)

include(Catch)
catch_discover_tests(topoforge-tests PROPERTIES TIMEOUT 600)

# Never built: it only gives clang-tidy the flags for files that are compiled elsewhere.
file(GLOB_RECURSE other_sources ../examples/*.cpp ../fuzz/*.cpp)
add_library(linted-only OBJECT EXCLUDE_FROM_ALL ${other_sources})
target_link_libraries(linted-only PRIVATE topoforge)
