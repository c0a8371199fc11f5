# Builds hlslc with Cargo, and installs the program, the C libraries, the header, a CMake package
# and a pkg-config file:
#
#   cmake -S compiler/capi -B build && cmake --build build && cmake --install build
cmake_minimum_required(VERSION 3.21)
project(hlslc LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(HLSLC_BUNDLED_VALIDATOR "Build the SPIR-V validator in, which needs a C++ compiler" ON)
set(HLSLC_BUILT_DIR "" CACHE PATH "Install what Cargo has already built in this folder")

file(STRINGS "${PROJECT_SOURCE_DIR}/../../Cargo.toml" version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" HLSLC_VERSION "${version_line}")

if(HLSLC_BUILT_DIR)
  set(built "${HLSLC_BUILT_DIR}")
else()
  find_program(CARGO_EXECUTABLE cargo REQUIRED)
  set(built "${PROJECT_BINARY_DIR}/cargo/release")
  add_custom_target(cargo_build ALL
    COMMAND "${CARGO_EXECUTABLE}" build --release -p hlslc -p hlslc-capi
      --target-dir "${PROJECT_BINARY_DIR}/cargo"
      $<$<NOT:$<BOOL:${HLSLC_BUNDLED_VALIDATOR}>>:--no-default-features>
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endif()

set(HLSLC_PROGRAM "hlslc${CMAKE_EXECUTABLE_SUFFIX}")
set(HLSLC_STATIC "${CMAKE_STATIC_LIBRARY_PREFIX}hlslc_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(HLSLC_SHARED "hlslc_c.dll")
  set(HLSLC_SHARED_DIR "${CMAKE_INSTALL_BINDIR}")
  set(HLSLC_IMPORT "${CMAKE_STATIC_LIBRARY_PREFIX}hlslc_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  install(FILES "${built}/${HLSLC_IMPORT}" TYPE LIB)
else()
  set(HLSLC_SHARED "${CMAKE_SHARED_LIBRARY_PREFIX}hlslc_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(HLSLC_SHARED_DIR "${CMAKE_INSTALL_LIBDIR}")
endif()

# What the static library needs of the system: Rust's standard library, then the validator.
if(WIN32)
  set(HLSLC_SYSTEM_LIBRARIES advapi32 bcrypt ntdll userenv ws2_32)
elseif(NOT APPLE)
  set(HLSLC_SYSTEM_LIBRARIES pthread m ${CMAKE_DL_LIBS})
endif()
if(HLSLC_BUNDLED_VALIDATOR AND (APPLE OR CMAKE_SYSTEM_NAME STREQUAL "FreeBSD"))
  list(APPEND HLSLC_SYSTEM_LIBRARIES c++)
elseif(HLSLC_BUNDLED_VALIDATOR AND NOT MSVC)
  list(APPEND HLSLC_SYSTEM_LIBRARIES stdc++)
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/hlslc")
configure_package_config_file(cmake/hlslcConfig.cmake.in hlslcConfig.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR HLSLC_SHARED_DIR)
write_basic_package_version_file(hlslcConfigVersion.cmake
  VERSION "${HLSLC_VERSION}" COMPATIBILITY AnyNewerVersion)

# The pkg-config file finds the rest from its own place, so `--install --prefix` works.
file(RELATIVE_PATH HLSLC_PC_INCLUDEDIR
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM HLSLC_SYSTEM_LIBRARIES PREPEND "-l" OUTPUT_VARIABLE HLSLC_PC_PRIVATE)
list(JOIN HLSLC_PC_PRIVATE " " HLSLC_PC_PRIVATE)
configure_file(cmake/hlslc.pc.in hlslc.pc @ONLY)

install(PROGRAMS "${built}/${HLSLC_PROGRAM}" TYPE BIN OPTIONAL)
install(PROGRAMS "${built}/${HLSLC_SHARED}" DESTINATION "${HLSLC_SHARED_DIR}")
install(FILES "${built}/${HLSLC_STATIC}" TYPE LIB)
install(FILES include/hlslc.h TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/hlslc.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
  "${PROJECT_BINARY_DIR}/hlslcConfig.cmake"
  "${PROJECT_BINARY_DIR}/hlslcConfigVersion.cmake"
  ../hlslc/cmake/HlslcShaders.cmake
  DESTINATION "${package_dir}")
