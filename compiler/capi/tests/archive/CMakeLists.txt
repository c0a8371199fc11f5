# What .ci/archive tries with an unpacked archive: the programs, both C libraries and dxcompiler.
cmake_minimum_required(VERSION 3.21)
project(archive LANGUAGES C CXX)
enable_testing()

add_subdirectory(../consumer consumer)
find_package(hlslc REQUIRED)
get_target_property(shared hlslc::shared IMPORTED_LOCATION)
cmake_path(GET shared PARENT_PATH shared_dir)
find_file(dxcompiler NAMES dxcompiler.dll libdxcompiler.dylib libdxcompiler.so
  PATHS "${shared_dir}" NO_DEFAULT_PATH REQUIRED)

add_executable(load_dxcompiler load_dxcompiler.c)
target_link_libraries(load_dxcompiler ${CMAKE_DL_LIBS})

add_test(NAME program COMMAND "${HLSLC_EXECUTABLE}" -T cs_6_6 -fspv-target-env=vulkan1.3
  -fspv-use-descriptor-heap -Werror=not-validated "${PROJECT_SOURCE_DIR}/heap.hlsl" -Fo heap.spv)
cmake_path(REPLACE_FILENAME HLSLC_EXECUTABLE "hlslc-lsp${CMAKE_EXECUTABLE_SUFFIX}" OUTPUT_VARIABLE server)
add_test(NAME server COMMAND "${server}" --version)
# A machine that makes archives need not have a Vulkan device, so the test is only listed.
hlslc_add_test(runner SOURCES unit.hlsl FLAGS --list)
add_test(NAME static COMMAND from_c)
add_test(NAME shared COMMAND from_cpp)
add_test(NAME dxcompiler COMMAND load_dxcompiler "${dxcompiler}")
# No spirv-val can help out, and Windows finds the DLL.
set_tests_properties(program server runner static shared dxcompiler PROPERTIES ENVIRONMENT "PATH=${shared_dir}")
