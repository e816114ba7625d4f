cmake_minimum_required(VERSION 3.20)
project(count_blocks LANGUAGES CXX)

find_package(topoforge 0.6 REQUIRED)
add_executable(count_blocks count_blocks.cpp)
target_link_libraries(count_blocks PRIVATE topoforge::topoforge)
