cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

find_package(hlslc 0.1 REQUIRED)
find_package(Threads REQUIRED)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -pedantic -Werror)
endif()

add_executable(from_c from_c.c)
set_target_properties(from_c PROPERTIES C_STANDARD 99)
target_link_libraries(from_c hlslc::static)

add_executable(from_cpp from_cpp.cpp)
set_target_properties(from_cpp PROPERTIES CXX_STANDARD 11)
target_link_libraries(from_cpp hlslc::shared Threads::Threads)

if(UNIX)
    add_executable(guest guest.cpp)
    set_target_properties(guest PROPERTIES CXX_STANDARD 11)
    target_link_libraries(guest hlslc::shared Threads::Threads)
endif()
