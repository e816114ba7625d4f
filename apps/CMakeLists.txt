file(GLOB common_sources CONFIGURE_DEPENDS common/*.cpp)
add_library(topoforge_app OBJECT ${common_sources})
target_include_directories(topoforge_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
list(JOIN topoforge_tools "(1), " tool_pages)
target_compile_definitions(topoforge_app PRIVATE TOPOFORGE_VERSION="${PROJECT_VERSION}"
                                                 TOPOFORGE_TOOLS="${tool_pages}\(1\)")
target_link_libraries(topoforge_app PUBLIC topoforge fmt::fmt
                                    PRIVATE CLI11::CLI11 spdlog::spdlog Threads::Threads)

foreach(tool IN LISTS topoforge_tools)
  string(REPLACE "-" "_" source ${tool})
  add_executable(${tool} ${source}.cpp)
  target_link_libraries(${tool} PRIVATE topoforge_app)
  add_custom_command(TARGET ${tool} POST_BUILD COMMAND ${tool} --manual-page > ${tool}.1
                     BYPRODUCTS ${tool}.1 VERBATIM)
endforeach()
add_custom_target(tools DEPENDS ${topoforge_tools})
