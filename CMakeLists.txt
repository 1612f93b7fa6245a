cmake_minimum_required(VERSION 3.22)
project(Damier VERSION 0.1.0 DESCRIPTION "An English checkers engine that is told the rules and nothing else"
        LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

string(COMPARE EQUAL ${CMAKE_SYSTEM_NAME} Linux LINUX) # As CMake 3.25 does by itself.

include(CMakeDependentOption)
cmake_dependent_option(DAMIER_TRAINER "Build the trainer and the arena; the engine alone needs fewer libraries" ON
                       "NOT EMSCRIPTEN" OFF)
cmake_dependent_option(DAMIER_TESTS "Build the tests" ON "DAMIER_TRAINER;LINUX;NOT CMAKE_CROSSCOMPILING" OFF)
option(DAMIER_BENCHMARKS "Build the benchmarks" OFF)
option(DAMIER_WERROR "Treat the source's warnings as errors" OFF)
option(DAMIER_UNITY "Compile each folder as one unit, which makes a full build much shorter" ON)
set(DAMIER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(WIN32)
  set(CMAKE_INSTALL_BINDIR engines) # Where CheckerBoard keeps them.
endif()
include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)
if(EMSCRIPTEN)
  add_subdirectory(cmake/wasm_zlib)
endif()

# pip builds the Python module and the libraries that it uses. Any other build only checks that it uses no more.
set(DAMIER_PYTHON_USES analysis games arrays)
string(JOIN " " python_layout python protocol/python ${DAMIER_PYTHON_USES})
set_property(GLOBAL APPEND PROPERTY DAMIER_LAYOUT ${python_layout})
if(SKBUILD)
  include(protocol/python/dependencies.cmake)
  add_subdirectory(engine EXCLUDE_FROM_ALL)
  add_subdirectory(training EXCLUDE_FROM_ALL)
  add_subdirectory(protocol/python)
  return()
endif()

add_subdirectory(engine)
add_subdirectory(protocol)
if(DAMIER_SANITIZE)
  # UBSan's checks of every pointer double the time to compile, and ASan catches most of what they do. So the tests and
  # the trainer's commands go without them.
  list(APPEND DAMIER_COLD_SANITIZE -fno-sanitize=null,alignment,vptr,object-size,pointer-overflow)
endif()
if(DAMIER_TRAINER)
  add_subdirectory(training)
endif()
if(DAMIER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(NOT EMSCRIPTEN)
  include(cmake/Packages.cmake)
endif()
