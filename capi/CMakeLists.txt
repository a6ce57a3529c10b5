# The C library: static, or shared with BUILD_SHARED_LIBS. A parent project builds it only if it links it.
# The tests compile the shim themselves, over the library's parts.
add_library(whom_c whom.cpp)
add_library(whom::c ALIAS whom_c)
target_link_libraries(whom_c PRIVATE $<BUILD_INTERFACE:whom::whom>)
target_include_directories(whom_c INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(whom_c PROPERTIES
  OUTPUT_NAME whom
  EXPORT_NAME c
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  UNITY_BUILD OFF
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)
if((WHOM_TESTS OR NOT top_level) AND NOT WHOM_INSTALL)
  set_target_properties(whom_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
if(NOT MSVC)
  target_compile_options(whom_c PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections)
endif()
if(BUILD_SHARED_LIBS)
  target_compile_definitions(whom_c PUBLIC WHOM_SHARED)
  # The C++ driver adds its runtime, which the library does not use.
  target_link_options(whom_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
endif()
