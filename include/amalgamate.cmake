# Joins the parts under include/whom/ into the single header, and those under capi/shim/ into the C shim.
#
#   cmake -P include/amalgamate.cmake               writes include/whom.hpp and capi/whom.cpp
#   cmake -DCHECK=ON -P include/amalgamate.cmake    fails if either is stale
cmake_minimum_required(VERSION 3.16)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# Plain words that well-known headers define as macros. The single header hides them from itself, and then restores
# them. Name none that a standard header defines: restoring would take it from a program that includes that later.
set(foreign_macros
  # Qt
  emit foreach forever signals slots
  # Xlib
  Above Always Below Bool Complex Convex False None Status Success True Unsorted
  # Windows
  ERROR IN OPTIONAL OUT far hyper interface max min near pascal small
  # Apple's AssertMacros.h, and Unreal Engine
  check ensure require verify
  # Arduino
  bit constrain degrees radians sq word
  # AltiVec
  pixel vector
  # curses
  border box clear erase instr lines move refresh scroll timeout)

# Appends a part of `directory`/`prefix` to the `text` property, after the parts that it includes.
function(append_part directory prefix part)
  get_property(seen GLOBAL PROPERTY seen)
  if(part IN_LIST seen)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY seen "${part}")

  file(READ "${directory}/${part}" source)
  string(REGEX MATCHALL "#include \"${prefix}/[^\"]+" includes "${source}")
  list(TRANSFORM includes REPLACE "#include \"" "")
  foreach(needed IN LISTS includes)
    append_part("${directory}" "${prefix}" "${needed}")
  endforeach()

  string(REGEX REPLACE "#include \"${prefix}/[^\"]+\"[^\n]*\n" "" source "${source}")
  string(REPLACE "#pragma once\n" "" source "${source}")
  string(REGEX REPLACE "\n\n\n+" "\n\n" source "${source}")
  set_property(GLOBAL APPEND_STRING PROPERTY text "\n// ---- ${part}\n${source}")
endfunction()

# Sets `joined` to the parts under `directory`/`prefix` that are not joined yet, and `banner` to a comment that says where
# they came from. A third argument matches parts to leave out unless another includes them.
function(join_parts directory prefix)
  set_property(GLOBAL PROPERTY text "")
  file(GLOB_RECURSE parts RELATIVE "${root}/${directory}" "${root}/${directory}/${prefix}/*.hpp")
  foreach(postponed IN LISTS ARGN)
    list(FILTER parts EXCLUDE REGEX "${postponed}")
  endforeach()
  list(SORT parts)
  foreach(part IN LISTS parts)
    append_part("${root}/${directory}" "${prefix}" "${part}")
  endforeach()
  get_property(text GLOBAL PROPERTY text)
  set(joined "${text}" PARENT_SCOPE)
  set(banner "// Do not edit: `cmake -P include/amalgamate.cmake` generates this file from ${directory}/${prefix}/."
    PARENT_SCOPE)
endfunction()

function(write_or_check name expected)
  set(current "")
  if(EXISTS "${root}/${name}")
    file(READ "${root}/${name}" current)
  endif()
  if(current STREQUAL expected)
    return()
  elseif(CHECK)
    message(FATAL_ERROR "${name} is stale. Run: cmake -P include/amalgamate.cmake")
  endif()
  file(WRITE "${root}/${name}" "${expected}")
endfunction()

foreach(name IN LISTS foreign_macros)
  string(APPEND hide_macros "#pragma push_macro(\"${name}\")\n#undef ${name}\n")
  string(APPEND restore_macros "#pragma pop_macro(\"${name}\")\n")
endforeach()
file(READ "${root}/LICENSE" licence)
file(READ "${root}/include/whom/models/CREDITS" credits)

join_parts(include whom "^whom/(models/transformer/|resolve/large_|nn/(kernels|arithmetic|encoder|subword|threads))")
append_part("${root}/include" whom whom/resolve/large_model_left_out.hpp)
get_property(common_parts GLOBAL PROPERTY text)
join_parts(include whom)
write_or_check(include/whom.hpp "// whom: finds who or what English text refers to.
${banner}
/*
${licence}
${credits}*/
#ifndef WHOM_HPP
#define WHOM_HPP

// Other libraries define these as macros. They are restored at the end.
${hide_macros}${common_parts}
// Only a file that asks for the large model compiles it. Nothing above depends on that, so files may differ.
#ifdef WHOM_LARGE_MODEL
${joined}
#endif  // WHOM_LARGE_MODEL
${restore_macros}
#endif  // WHOM_HPP
")

join_parts(capi shim)
write_or_check(capi/whom.cpp "// The C interface: it checks pointers and buffers, converts structs, and leaves all else to the C++ library.
${banner}
// clang-format off
${joined}")
