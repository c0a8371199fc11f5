# hlslc_add_shader(<target> SOURCE <file> PROFILE <profile> OUTPUT <file>
#                  [ENTRY <name>] [DEFINES <name[=value]>...] [INCLUDE_DIRECTORIES <folder>...]
#                  [FLAGS <flag>...] [BATCH] [PERMUTE <name=a,b,c>...])
#
# Compiles SOURCE into OUTPUT. Other files that FLAGS write, such as a header of host structs, are
# outputs of the same step. The shaders with BATCH that one folder gives <target> are compiled by
# one incremental batch. PERMUTE implies BATCH, and makes a variant for each value, which replaces
# {name} in the outputs.
#
# hlslc_add_host_types(<target> SOURCES <file>... OUTPUT <file>
#                      [DEFINES <name[=value]>...] [INCLUDE_DIRECTORIES <folder>...] [FLAGS <flag>...])
#
# Writes the types and constants of all SOURCES into OUTPUT, a .hpp, a .h or a .rs file.
#
# Each runs before <target> is built, and again whenever a source, a file that it includes, the
# flags or the compiler change. A <target> that does not exist is made, as part of the default
# build. Relative inputs are in the current source folder, and relative outputs are in the current
# binary folder. HLSLC_EXECUTABLE names the compiler, which is sought on the PATH if unset.
#
# hlslc_add_test(<name> SOURCES <file>...
#                [DEFINES <name[=value]>...] [INCLUDE_DIRECTORIES <folder>...] [FLAGS <flag>...])
#
# Adds a test for CTest, which runs the [test] functions of SOURCES. HLSLC_TEST_EXECUTABLE names
# hlslc-test, which is sought beside the compiler and on the PATH if unset.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(hlslc_add_shader target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BATCH"
    "SOURCE;PROFILE;OUTPUT;ENTRY" "DEFINES;INCLUDE_DIRECTORIES;FLAGS;PERMUTE")
  _hlslc_require_arguments(hlslc_add_shader SOURCE PROFILE OUTPUT)
  _hlslc_output_path("${arg_OUTPUT}" output)
  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE OUTPUT_VARIABLE sources)

  set(flags -spirv -T "${arg_PROFILE}")
  if(DEFINED arg_ENTRY)
    list(APPEND flags -E "${arg_ENTRY}")
  endif()
  if(arg_BATCH OR DEFINED arg_PERMUTE)
    _hlslc_add_to_batch("${target}")
  else()
    _hlslc_add_step("${target}" "Compiling shader ${arg_OUTPUT}" "${sources}" -Fo "${output}")
  endif()
endfunction()

function(hlslc_add_host_types target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT" "SOURCES;DEFINES;INCLUDE_DIRECTORIES;FLAGS")
  _hlslc_require_arguments(hlslc_add_host_types SOURCES OUTPUT)
  _hlslc_output_path("${arg_OUTPUT}" output)

  set(sources "${output}.jobs")
  set(jobs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
    string(APPEND jobs "\"${source}\"\n")
  endforeach()
  file(GENERATE OUTPUT "${output}.jobs" CONTENT "${jobs}")

  set(flags --batch "${output}.jobs" --host-types "${output}")
  _hlslc_add_step("${target}" "Writing host types ${arg_OUTPUT}")
endfunction()

function(hlslc_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINES;INCLUDE_DIRECTORIES;FLAGS")
  _hlslc_require_arguments(hlslc_add_test SOURCES)
  get_filename_component(beside_compiler "${HLSLC_EXECUTABLE}" DIRECTORY)
  find_program(HLSLC_TEST_EXECUTABLE hlslc-test HINTS "${beside_compiler}" REQUIRED)

  set(flags "")
  _hlslc_add_preprocessor_flags()
  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  add_test(NAME "${name}" COMMAND "${HLSLC_TEST_EXECUTABLE}" ${flags} ${arg_FLAGS} ${sources})
endfunction()

function(_hlslc_require_arguments caller)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  foreach(required IN LISTS ARGN)
    if(NOT DEFINED arg_${required})
      message(FATAL_ERROR "${caller}: ${required} is missing")
    endif()
  endforeach()
endfunction()

function(_hlslc_output_path path variable)
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set("${variable}" "${path}" PARENT_SCOPE)
endfunction()

# Sets <variable> to the files that the caller's FLAGS write. Unless a build system knows that a step
# writes a header, it sees the change only in the next build.
function(_hlslc_other_outputs variable)
  set(writes "(--?(host-structs|host-types|reflect)|-F[ch])")
  set(files "")
  set(previous "")
  foreach(flag IN LISTS arg_FLAGS)
    set(path "")
    if(previous MATCHES "^${writes}$")
      set(path "${flag}")
    elseif(flag MATCHES "^${writes}=?(.+)$")
      set(path "${CMAKE_MATCH_3}")
    endif()
    if(NOT path MATCHES "^-?$")
      _hlslc_output_path("${path}" path)
      list(APPEND files "${path}")
    endif()
    set(previous "${flag}")
  endforeach()
  set("${variable}" "${files}" PARENT_SCOPE)
endfunction()

# Adds the caller's DEFINES and INCLUDE_DIRECTORIES to its `flags`.
function(_hlslc_add_preprocessor_flags)
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND flags -D "${define}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND flags -I "${folder}")
  endforeach()
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# Runs hlslc with the caller's `flags`, its arguments and any that follow <comment>, to make its
# `output` from its `sources`.
function(_hlslc_add_step target comment)
  find_program(HLSLC_EXECUTABLE hlslc REQUIRED)
  _hlslc_add_preprocessor_flags()
  _hlslc_other_outputs(others)
  set(folders "")
  foreach(file IN LISTS output others)
    cmake_path(GET file PARENT_PATH folder)
    list(APPEND folders "${folder}")
  endforeach()

  add_custom_command(OUTPUT "${output}" ${others}
    COMMAND "${CMAKE_COMMAND}" -E make_directory ${folders}
    COMMAND "${HLSLC_EXECUTABLE}" ${flags} ${arg_FLAGS} ${ARGN} -MF "${output}.d" --depfile-format ninja
    DEPENDS ${sources} "${HLSLC_EXECUTABLE}"
    DEPFILE "${output}.d"
    COMMENT "${comment}"
    VERBATIM)
  if(NOT TARGET "${target}")
    add_custom_target("${target}" ALL)
  endif()
  target_sources("${target}" PRIVATE "${output}")
endfunction()

# Adds the caller's shader to the batch of <target>, which is made when the current folder ends.
function(_hlslc_add_to_batch target)
  _hlslc_add_preprocessor_flags()
  _hlslc_other_outputs(others)
  set(outputs "${output}" ${others})
  foreach(axis IN LISTS arg_PERMUTE)
    list(APPEND flags --permute "${axis}")
    _hlslc_permute_paths("${axis}" outputs)
  endforeach()
  set(line "")
  foreach(word IN LISTS flags arg_FLAGS ITEMS -Fo "${output}" "${sources}")
    string(REPLACE "'" "'\"'\"'" word "${word}")
    string(APPEND line "'${word}' ")
  endforeach()

  get_property(has_batch DIRECTORY PROPERTY "_hlslc_${target}_jobs" SET)
  if(NOT has_batch)
    # The arguments of a deferred call are only read when it runs.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _hlslc_add_batch [[${target}]])")
  endif()
  if(NOT TARGET "${target}")
    add_custom_target("${target}" ALL)
  endif()
  set_property(DIRECTORY APPEND_STRING PROPERTY "_hlslc_${target}_jobs" "${line}\n")
  set_property(DIRECTORY APPEND PROPERTY "_hlslc_${target}_sources" "${sources}")
  set_property(DIRECTORY APPEND PROPERTY "_hlslc_${target}_outputs" ${outputs})
endfunction()

# Replaces each path in the list <variable> with one for each value of <axis>.
function(_hlslc_permute_paths axis variable)
  string(REGEX MATCH "^([^=]*)=(.*)$" matched "${axis}")
  set(name "${CMAKE_MATCH_1}")
  string(REGEX MATCHALL "([^,(]|\\([^)]*\\))*," values "${CMAKE_MATCH_2},")
  set(paths "")
  foreach(value IN LISTS values)
    string(REGEX REPLACE ",$" "" value "${value}")
    string(STRIP "${value}" value)
    string(REPLACE "{${name}}" "${value}" variants "${${variable}}")
    list(APPEND paths ${variants})
  endforeach()
  list(REMOVE_DUPLICATES paths)
  set("${variable}" "${paths}" PARENT_SCOPE)
endfunction()

# The batch runs in every build and finds out by itself what has changed, which includes a new header
# that hides an old one. No depfile can tell that.
function(_hlslc_add_batch target)
  find_program(HLSLC_EXECUTABLE hlslc REQUIRED)
  foreach(name jobs sources outputs)
    get_property(${name} DIRECTORY PROPERTY "_hlslc_${target}_${name}")
  endforeach()
  set(folders "")
  foreach(file IN LISTS outputs)
    cmake_path(GET file PARENT_PATH folder)
    list(APPEND folders "${folder}")
  endforeach()
  list(REMOVE_DUPLICATES folders)

  set(batch "${target}_hlslc")
  while(TARGET "${batch}")
    string(APPEND batch "_")
  endwhile()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${batch}$<CONFIG>")
  file(GENERATE OUTPUT "${stem}.jobs" CONTENT "${jobs}")
  add_custom_target("${batch}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory ${folders}
    COMMAND "${HLSLC_EXECUTABLE}" --batch "${stem}.jobs" --incremental "${stem}.cache"
    DEPENDS ${sources}
    BYPRODUCTS ${outputs} "${stem}.cache"
    COMMENT "Compiling the shaders of ${target}"
    VERBATIM)
  add_dependencies("${target}" "${batch}")
endfunction()

cmake_policy(POP)
