cmake_minimum_required(VERSION 3.21)
project(bvh LANGUAGES CXX)

# With an installed hlslc, `find_package(hlslc REQUIRED)` gives the same functions.
set(HLSLC_MODULE "${CMAKE_CURRENT_SOURCE_DIR}/../../compiler/hlslc/cmake/HlslcShaders.cmake"
  CACHE FILEPATH "hlslc's CMake functions")
include("${HLSLC_MODULE}")
find_package(glm REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(bvh main.cpp device.cpp)
target_compile_features(bvh PRIVATE cxx_std_17)
target_include_directories(bvh PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(bvh PRIVATE glm::glm Vulkan::Vulkan)

hlslc_add_host_types(bvh SOURCES build.hlsl query.hlsl OUTPUT shader_types.hpp FLAGS --host-map glm)
foreach(shader build query)
  hlslc_add_shader(bvh SOURCE ${shader}.hlsl PROFILE cs_6_6 OUTPUT ${shader}.spv
    FLAGS -fspv-target-env=vulkan1.2 -Fh ${shader}_code.h -Vn ${shader}_code)
endforeach()
