# Each NAME_fuzzer.cpp is a program. fuzz/run chooses the compiler and its flags.
set(WHOM_FUZZ_ENGINE "" CACHE STRING "The link flag that supplies main; without one, programs replay saved inputs")

if(NOT WHOM_FUZZ_ENGINE)
  add_library(replay OBJECT replay.cpp)
  target_compile_features(replay PRIVATE cxx_std_17)
  set(WHOM_FUZZ_ENGINE replay)
endif()

# The command's readers refer to its second thread.
find_package(Threads REQUIRED)
add_library(linking_thread STATIC ../examples/cli/linking_thread.cpp)
target_link_libraries(linking_thread PUBLIC whom_parts Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE whom_parts linking_thread ${WHOM_FUZZ_ENGINE})
endforeach()
target_sources(c_calls_fuzzer PRIVATE ../capi/whom.cpp)
