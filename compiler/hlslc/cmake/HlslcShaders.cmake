# hlslc_add_shader(<target> SOURCE <file> PROFILE <profile> OUTPUT <file>
#                  [ENTRY <name>] [DEFINES <name[=value]>...] [INCLUDE_DIRECTORIES <folder>...]
#                  [FLAGS <flag>...])
#
# Compiles SOURCE into OUTPUT before <target> is built, and again whenever the source, a file that
# it includes, the flags or the compiler change. A <target> that does not exist is made, as part of
# the default build. Relative inputs are in the current source folder, and a relative OUTPUT is in
# the current binary folder. HLSLC_EXECUTABLE names the compiler, which is sought on the PATH if unset.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(hlslc_add_shader target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
    "SOURCE;PROFILE;OUTPUT;ENTRY" "DEFINES;INCLUDE_DIRECTORIES;FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hlslc_add_shader: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(required SOURCE PROFILE OUTPUT)
    if(NOT DEFINED arg_${required})
      message(FATAL_ERROR "hlslc_add_shader: ${required} is missing")
    endif()
  endforeach()
  find_program(HLSLC_EXECUTABLE hlslc REQUIRED)

  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE OUTPUT_VARIABLE source)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    NORMALIZE OUTPUT_VARIABLE output)
  cmake_path(GET output PARENT_PATH output_folder)

  set(flags -spirv -T "${arg_PROFILE}")
  if(DEFINED arg_ENTRY)
    list(APPEND flags -E "${arg_ENTRY}")
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND flags -D "${define}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND flags -I "${folder}")
  endforeach()

  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND "${HLSLC_EXECUTABLE}" ${flags} ${arg_FLAGS} "${source}" -Fo "${output}" -MF "${output}.d"
      --depfile-format ninja
    DEPENDS "${source}" "${HLSLC_EXECUTABLE}"
    DEPFILE "${output}.d"
    COMMENT "Compiling shader ${arg_OUTPUT}"
    VERBATIM)
  if(NOT TARGET "${target}")
    add_custom_target("${target}" ALL)
  endif()
  target_sources("${target}" PRIVATE "${output}")
endfunction()

cmake_policy(POP)
