# Each NAME_test.cpp is a doctest suite, and each NAME_test.py a script. Both find the command through $WHOM.
option(WHOM_DOWNLOAD_DOCTEST "Download Debian's doctest into the build directory if none is installed" OFF)
set(doctest_download ${PROJECT_BINARY_DIR}/doctest)
find_path(DOCTEST_INCLUDE_DIR doctest/doctest.h)
if(NOT DOCTEST_INCLUDE_DIR AND WHOM_DOWNLOAD_DOCTEST)
  execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/download_doctest ${doctest_download} RESULT_VARIABLE status)
  if(status EQUAL 0)
    set(DOCTEST_INCLUDE_DIR ${doctest_download}/usr/include CACHE PATH "The directory of doctest/doctest.h" FORCE)
  endif()
endif()
if(NOT DOCTEST_INCLUDE_DIR)
  message(FATAL_ERROR "doctest/doctest.h was not found. Install doctest, or set DOCTEST_INCLUDE_DIR.")
endif()
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GENERATE OUTPUT main.cpp CONTENT "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n")
add_library(test_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
target_include_directories(test_main SYSTEM PUBLIC ${DOCTEST_INCLUDE_DIR})
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_main PUBLIC whom_parts Threads::Threads)

# The suites run from one program. Each also has a target of its own, for working on it.
include(combine.cmake)
file(GLOB library_suites CONFIGURE_DEPENDS *_test.cpp)
combine_sources(all_suites.cpp ${library_suites})
add_executable(all_suites ${CMAKE_CURRENT_BINARY_DIR}/all_suites.cpp ../capi/whom.cpp)
target_include_directories(all_suites PRIVATE .)
target_link_libraries(all_suites PRIVATE test_main)

# As one file, the command compiles in half the time.
set_target_properties(whom PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Some of its tests read megabytes, which takes minutes under the sanitizers without optimisation.
target_compile_options(whom PRIVATE $<$<CONFIG:Debug>:-Og>)

# The linker keeps the first copy of an inline function. With the command's objects first, unoptimised suites run its
# optimised copy of the library.
option(WHOM_REUSE_COMMAND_OBJECTS "Link the command's objects into the suites' program" OFF)
if(WHOM_REUSE_COMMAND_OBJECTS)
  set(command_objects "$<FILTER:$<TARGET_OBJECTS:whom>,EXCLUDE,/main\\.cpp>")
  target_link_options(all_suites PRIVATE ${command_objects})
  set_target_properties(all_suites PROPERTIES LINK_DEPENDS ${command_objects})
  add_dependencies(all_suites whom)
endif()

file(GLOB suites CONFIGURE_DEPENDS *_test.cpp *_test.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  if(suite MATCHES "\\.py$")
    add_test(NAME ${name} COMMAND Python3::Interpreter ${suite})
  else()
    add_executable(${name} EXCLUDE_FROM_ALL ${suite})
    target_link_libraries(${name} PRIVATE test_main)
    add_test(NAME ${name} COMMAND all_suites --source-file=*/${name}.cpp)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endif()
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT WHOM=${PROJECT_BINARY_DIR}/whom WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} TIMEOUT 300)
endforeach()
target_sources(c_interface_test PRIVATE ../capi/whom.cpp)
target_sources(c_stop_test PRIVATE ../capi/whom.cpp)
