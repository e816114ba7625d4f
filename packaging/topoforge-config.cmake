# Defines topoforge::topoforge. The library is static, so its users link what it needs.
include(CMakeFindDependencyMacro)
find_dependency(Boost CONFIG COMPONENTS iostreams)
find_dependency(EXPAT)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(Iconv)
find_dependency(simdjson)
find_dependency(TBB)
list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(Pcap)
list(POP_FRONT CMAKE_MODULE_PATH)

include(${CMAKE_CURRENT_LIST_DIR}/topoforge-targets.cmake)
