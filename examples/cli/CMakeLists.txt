include(CheckCXXSourceCompiles)
find_package(Threads REQUIRED)

# The page's opening, with its style and script, becomes a string literal.
file(READ output/page.html page)
file(READ output/page.css page_style)
file(READ output/page.js page_script)
string(CONFIGURE "${page}" page @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS output/page.html output/page.css output/page.js)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/page.html.new "R\"page(${page})page\"\n")
configure_file(${CMAKE_CURRENT_BINARY_DIR}/page.html.new page.html.inc COPYONLY)

add_executable(whom
  annotated.cpp help.cpp linking_thread.cpp main.cpp memory_file.cpp model_file.cpp options.cpp resolver.cpp run.cpp
  settings.cpp thread_pool.cpp
  commands/eval.cpp commands/explain.cpp commands/memory.cpp commands/network.cpp commands/resolve.cpp
  commands/teach.cpp input/file.cpp output/batch.cpp output/console.cpp)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # The tests may link the rest.
if(WIN32)
  # An unoptimised build has more sections than a plain COFF object can hold.
  target_compile_options(whom PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/bigobj,-Wa$<COMMA>-mbig-obj>)
  set(system_sources system/windows.cpp system/windows_iconv.cpp)
  target_sources(whom PRIVATE ${system_sources})
  set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # windows.h has many macros.
else()
  find_package(Iconv REQUIRED)
  target_sources(whom PRIVATE system/posix.cpp)
  target_link_libraries(whom PRIVATE Iconv::Iconv)
endif()
target_include_directories(whom PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
file(RELATIVE_PATH data_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/whom)
target_compile_definitions(whom PRIVATE _FILE_OFFSET_BITS=64 WHOM_DATA_FROM_COMMAND="${data_from_command}")
target_link_libraries(whom PRIVATE whom::whom Threads::Threads)

# Loading the C++ runtime would take longer than the rest of a short run. The C library stays shared for iconv.
set(CMAKE_REQUIRED_LINK_OPTIONS -static-libstdc++ -static-libgcc -Wl,--gc-sections)
if(MINGW)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static) # No DLL to ship.
endif()
check_cxx_source_compiles("#include <string>\nint main() { return std::stoi(\"0\"); }" WHOM_STATIC_RUNTIME)
if(WHOM_STATIC_RUNTIME AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  target_link_options(whom PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
endif()
