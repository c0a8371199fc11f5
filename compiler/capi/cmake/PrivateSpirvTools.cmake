# Runs at installation, and gives hlslc's SPIRV-Tools names that an engine's own copy does not have.
#
# Cargo has no step after linking, and its static library defines all of SPIRV-Tools. A linker would
# refuse a second copy, or mix the two. Making the symbols local is not enough, since the objects of
# an archive find each other by name and inline functions are merged by name. So they are renamed.

function(hlslc_run)
  execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Writes the old and new name of each symbol of SPIRV-Tools that `nm`, given the rest, lists.
function(hlslc_write_renames renames)
  # An nm that is older than Rust's LLVM fails on Rust's own objects, but still lists those from C++.
  execute_process(COMMAND "${HLSLC_NM}" -P --defined-only ${ARGN} OUTPUT_FILE "${renames}" ERROR_QUIET)
  # All of its names have `spv` in them, except for the `optimizer_` ones of the spirv-tools-sys crate.
  file(STRINGS "${renames}" symbols REGEX "^([^ ]*[Ss]pv|_?optimizer_)[^ ]* [A-Za-z] ")
  list(FILTER symbols EXCLUDE REGEX "^_?hlslc_")
  list(TRANSFORM symbols REPLACE "^([^ ]+) .*" "\\1 \\1.hlslc\n")
  list(REMOVE_DUPLICATES symbols)
  if(NOT symbols)
    message(FATAL_ERROR "${HLSLC_NM} finds no SPIRV-Tools in ${ARGN}")
  endif()
  list(JOIN symbols "" text)
  file(WRITE "${renames}" "${text}")
endfunction()

function(hlslc_rename_in_archive renames archive)
  hlslc_run("${HLSLC_OBJCOPY}" "--redefine-syms=${renames}" "${archive}")
endfunction()

function(hlslc_delete_members archive)
  list(JOIN ARGN "\"\n\"" names)
  file(WRITE "${archive}.members" "\"${names}\"\n")
  hlslc_run("${HLSLC_AR}" --rsp-quoting=windows dP "${archive}" "@${archive}.members")
endfunction()

# For MSVC, Rust adds members that import from DLLs. objcopy refuses those, so they wait outside.
function(hlslc_rename_in_msvc_archive renames archive)
  execute_process(COMMAND "${HLSLC_AR}" t "${archive}"
    OUTPUT_FILE "${archive}.members" COMMAND_ERROR_IS_FATAL ANY)
  file(STRINGS "${archive}.members" objects)
  set(imports ${objects})
  list(FILTER imports INCLUDE REGEX "\\.dll$")
  list(FILTER objects EXCLUDE REGEX "\\.dll$")
  file(COPY_FILE "${archive}" "${archive}.imports")
  hlslc_delete_members("${archive}.imports" ${objects})
  hlslc_delete_members("${archive}" ${imports})
  hlslc_rename_in_archive("${renames}" "${archive}")
  hlslc_run("${HLSLC_AR}" qL "${archive}" "${archive}.imports")
endfunction()

# Makes an ELF file use the renamed copy of the shared SPIRV-Tools, which lies at `path` from it.
function(hlslc_rename_in_elf renames file path)
  hlslc_run("${HLSLC_PATCHELF}" --rename-dynamic-symbols "${renames}" "${file}")
  hlslc_run("${HLSLC_PATCHELF}" --replace-needed libSPIRV-Tools-shared.so "${HLSLC_PRIVATE_TOOLS}" "${file}")
  hlslc_run("${HLSLC_PATCHELF}" --set-rpath "$ORIGIN/${path}" "${file}")
endfunction()

set(renames "${HLSLC_STAGED}/renames")
set(archive "${HLSLC_STAGED}/${HLSLC_STATIC}")
if(HLSLC_SHARED_TOOLS)
  set(copy "${HLSLC_STAGED}/${HLSLC_PRIVATE_TOOLS}")
  file(COPY_FILE "${HLSLC_SHARED_TOOLS}" "${copy}")
  file(CHMOD "${copy}" PERMISSIONS OWNER_READ OWNER_WRITE)
  hlslc_write_renames("${renames}" --dynamic "${copy}")
  hlslc_run("${HLSLC_PATCHELF}" --set-soname "${HLSLC_PRIVATE_TOOLS}" "${copy}")
  file(GLOB libraries "${HLSLC_STAGED}/*.so")
  foreach(library IN LISTS libraries)
    hlslc_rename_in_elf("${renames}" "${library}" .)
  endforeach()
  foreach(program IN LISTS HLSLC_PROGRAMS)
    if(EXISTS "${HLSLC_STAGED}/${program}")
      hlslc_rename_in_elf("${renames}" "${HLSLC_STAGED}/${program}" "${HLSLC_BIN_TO_LIB}")
    endif()
  endforeach()
else()
  hlslc_write_renames("${renames}" "${archive}")
endif()
if(HLSLC_MSVC)
  hlslc_rename_in_msvc_archive("${renames}" "${archive}")
else()
  hlslc_rename_in_archive("${renames}" "${archive}")
endif()
