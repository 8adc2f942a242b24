# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.13)
project(irtx_examples C)

find_package(irtx 0.1 REQUIRED)

foreach(example call_graph count_blocks divide ports)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE irtx::irtx)
endforeach()
