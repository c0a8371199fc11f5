# Builds hlslc with Cargo, and installs the programs, the C libraries, the header, a CMake package
# and a pkg-config file:
#
#   cmake -S compiler/capi -B build && cmake --build build && cmake --install build
cmake_minimum_required(VERSION 3.21)
project(hlslc LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

option(HLSLC_BUNDLED_VALIDATOR "Build the SPIR-V validator in, which needs a C++ compiler" ON)
option(HLSLC_INSTALLED_VALIDATOR "Link the SPIRV-Tools of VULKAN_SDK or pkg-config instead" OFF)
# It is off so that an installation for the whole system does not replace DXC's file unasked.
option(HLSLC_DXCOMPILER_LIBRARY "Install the replacement for DXC's dxcompiler library" OFF)
set(HLSLC_CARGO_PROFILE release CACHE STRING "The profile that Cargo builds with")
set(HLSLC_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "The folder that Cargo builds in")
set(HLSLC_BUILT_DIR "" CACHE PATH "Install what Cargo has already built in this folder")

file(STRINGS "${PROJECT_SOURCE_DIR}/../../Cargo.toml" version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" HLSLC_VERSION "${version_line}")

# The choice between an installed static and shared library is that of the crate's build script.
if(HLSLC_INSTALLED_VALIDATOR)
  set(feature installed-validator)
  if("$ENV{VULKAN_SDK}" STREQUAL "")
    if(WIN32 OR APPLE)
      message(FATAL_ERROR "On this system, HLSLC_INSTALLED_VALIDATOR needs VULKAN_SDK to be set")
    endif()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(SPIRV_TOOLS REQUIRED SPIRV-Tools-shared)
    set(shared_tools "${SPIRV_TOOLS_LINK_LIBRARIES}")
    set(HLSLC_PRIVATE_TOOLS libhlslc_spirv_tools.so)
    find_program(HLSLC_PATCHELF patchelf REQUIRED DOC "patchelf 0.18 or later")
  endif()
elseif(HLSLC_BUNDLED_VALIDATOR)
  set(feature bundled-validator)
endif()

if(HLSLC_BUILT_DIR)
  set(built "${HLSLC_BUILT_DIR}")
else()
  find_program(CARGO_EXECUTABLE cargo REQUIRED)
  string(REGEX REPLACE "^dev$" debug profile_dir "${HLSLC_CARGO_PROFILE}")
  set(built "${HLSLC_CARGO_TARGET_DIR}/${profile_dir}")
  add_custom_target(cargo_build ALL
    COMMAND "${CARGO_EXECUTABLE}" build --locked -p hlslc -p hlslc-capi -p hlslc-lsp -p hlslc-test
      $<$<BOOL:${HLSLC_DXCOMPILER_LIBRARY}>:--package=hlslc-dxcompiler>
      --profile "${HLSLC_CARGO_PROFILE}" --target-dir "${HLSLC_CARGO_TARGET_DIR}"
      --no-default-features "--features=${feature}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
endif()

set(HLSLC_PROGRAM "hlslc${CMAKE_EXECUTABLE_SUFFIX}")
set(HLSLC_PROGRAMS "${HLSLC_PROGRAM}" "hlslc-lsp${CMAKE_EXECUTABLE_SUFFIX}"
  "hlslc-test${CMAKE_EXECUTABLE_SUFFIX}")
set(HLSLC_STATIC "${CMAKE_STATIC_LIBRARY_PREFIX}hlslc_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
  set(HLSLC_SHARED "hlslc_c.dll")
  set(HLSLC_DXCOMPILER "dxcompiler.dll")
  set(HLSLC_SHARED_DIR "${CMAKE_INSTALL_BINDIR}")
  set(HLSLC_IMPORT "${CMAKE_STATIC_LIBRARY_PREFIX}hlslc_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  install(FILES "${built}/${HLSLC_IMPORT}" TYPE LIB)
else()
  set(HLSLC_SHARED "${CMAKE_SHARED_LIBRARY_PREFIX}hlslc_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(HLSLC_DXCOMPILER "${CMAKE_SHARED_LIBRARY_PREFIX}dxcompiler${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(HLSLC_SHARED_DIR "${CMAKE_INSTALL_LIBDIR}")
endif()

# What the static library needs of the system: Rust's standard library, then the validator.
if(WIN32)
  set(HLSLC_SYSTEM_LIBRARIES advapi32 bcrypt dbghelp ntdll userenv ws2_32)
elseif(NOT APPLE)
  set(HLSLC_SYSTEM_LIBRARIES pthread m ${CMAKE_DL_LIBS})
endif()
if(feature AND (APPLE OR CMAKE_SYSTEM_NAME STREQUAL "FreeBSD"))
  list(APPEND HLSLC_SYSTEM_LIBRARIES c++)
elseif(feature AND NOT MSVC)
  list(APPEND HLSLC_SYSTEM_LIBRARIES stdc++)
endif()

# The tools with which cmake/PrivateSpirvTools.cmake renames symbols. Only LLVM's know Mach-O and MSVC.
if(feature AND (APPLE OR MSVC))
  execute_process(COMMAND rustc --print target-libdir
    OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_program(HLSLC_AR llvm-ar HINTS "${rust_libraries}/../bin")
  find_program(HLSLC_NM llvm-nm HINTS "${rust_libraries}/../bin")
  find_program(HLSLC_OBJCOPY llvm-objcopy HINTS "${rust_libraries}/../bin")
else()
  set(HLSLC_NM "${CMAKE_NM}")
  set(HLSLC_OBJCOPY "${CMAKE_OBJCOPY}")
endif()
if(feature AND HLSLC_NM AND HLSLC_OBJCOPY)
  set(renames_symbols TRUE)
elseif(feature)
  message(AUTHOR_WARNING "Without nm and objcopy, the static library will clash with any other "
    "SPIRV-Tools in a program. `rustup component add llvm-tools` installs them.")
endif()

set(staged "${PROJECT_BINARY_DIR}/staged")
set(install_name "@rpath/${HLSLC_SHARED}")
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
configure_file(cmake/Stage.cmake.in Stage.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/Stage.cmake")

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
if(shared_tools)
  list(PREPEND HLSLC_PC_PRIVATE -lhlslc_spirv_tools)
endif()
list(JOIN HLSLC_PC_PRIVATE " " HLSLC_PC_PRIVATE)
configure_file(cmake/hlslc.pc.in hlslc.pc @ONLY)

foreach(program IN LISTS HLSLC_PROGRAMS)
  install(PROGRAMS "${staged}/${program}" TYPE BIN OPTIONAL)
endforeach()
install(PROGRAMS "${staged}/${HLSLC_SHARED}" DESTINATION "${HLSLC_SHARED_DIR}")
install(FILES "${staged}/${HLSLC_STATIC}" TYPE LIB)
if(shared_tools)
  install(PROGRAMS "${staged}/${HLSLC_PRIVATE_TOOLS}" TYPE LIB)
endif()
if(HLSLC_DXCOMPILER_LIBRARY)
  install(PROGRAMS "${staged}/${HLSLC_DXCOMPILER}" DESTINATION "${HLSLC_SHARED_DIR}")
endif()
install(FILES include/hlslc.h TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/hlslc.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
  "${PROJECT_BINARY_DIR}/hlslcConfig.cmake"
  "${PROJECT_BINARY_DIR}/hlslcConfigVersion.cmake"
  ../hlslc/cmake/HlslcShaders.cmake
  DESTINATION "${package_dir}")
install(DIRECTORY ../hlslc/bazel DESTINATION "${CMAKE_INSTALL_DATADIR}/hlslc")
