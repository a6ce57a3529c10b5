# Builds the wheel's native files. native/ mirrors the repository with symbolic links, which an sdist turns into files.
cmake_minimum_required(VERSION 3.16)
project(whom_python LANGUAGES CXX)

if(NOT EXISTS ${PROJECT_SOURCE_DIR}/native/include/whom.hpp)
  message(FATAL_ERROR "native/ must hold symbolic links into the repository; clone with `git -c core.symlinks=true clone`")
endif()
get_filename_component(large_model native/examples/models/large.model REALPATH)

set(WHOM_COMMAND ON CACHE BOOL "Build the whom command")
add_subdirectory(native)
find_package(Threads REQUIRED)

add_library(whom_python MODULE host.cpp native/capi/whom.cpp)
target_include_directories(whom_python PRIVATE native/capi native/examples/cli)
target_link_libraries(whom_python PRIVATE whom::whom Threads::Threads)
set_target_properties(whom_python PROPERTIES
  UNITY_BUILD OFF PREFIX "" SUFFIX .so CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(WIN32)
  target_compile_definitions(whom_python PRIVATE WHOM_SHARED WHOM_BUILDING=)
  target_link_options(whom_python PRIVATE $<$<BOOL:${MINGW}>:-static>)
endif()

# The command looks for the large model beside itself.
install(TARGETS whom whom_python DESTINATION whom/data)
install(FILES native/examples/cli/output/page.css native/examples/cli/output/page.js DESTINATION whom/data)
install(FILES ${large_model} DESTINATION whom/data RENAME large.model)
