# A user's project, which gets the library by ROUTE from SOURCE.
cmake_minimum_required(VERSION 3.16)
project(consumer C)

if(ROUTE STREQUAL "subdirectory")
  add_subdirectory(${SOURCE} whom)
elseif(ROUTE STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(whom GIT_REPOSITORY file://${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(whom)
else()
  # A project that asks for an earlier release gets this one.
  find_package(whom 0.1 REQUIRED PATHS ${SOURCE} NO_DEFAULT_PATH)
endif()

enable_language(CXX)
add_executable(from_cpp main.cpp other.cpp)
target_link_libraries(from_cpp PRIVATE whom::whom)
add_executable(from_c resolve.c)
target_link_libraries(from_c PRIVATE whom::c)
