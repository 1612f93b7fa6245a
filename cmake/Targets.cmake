# What every target of the project has in common.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A seed gives one result, so the compiler may not fuse a multiplication and an addition where it pleases.
add_compile_options(-ffp-contract=off -ffunction-sections -fdata-sections)
add_link_options(-Wl,--gc-sections)

if(MINGW)
  # GCC cannot align Windows' stack for AVX (its bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # The arithmetic of the other builds, on a stack that a 32-bit host aligns to four bytes only.
    add_compile_options(-msse2 -mfpmath=sse -mstackrealign)
  endif()
endif()

if(DAMIER_SANITIZE)
  add_compile_options(-fsanitize=${DAMIER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DAMIER_SANITIZE})
endif()

set(DAMIER_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND DAMIER_WARNINGS -Wno-restrict) # GCC 12 misreads std::string's operator+ (its bug 105329).
endif()
if(DAMIER_WERROR)
  list(APPEND DAMIER_WARNINGS -Werror)
endif()

# Adds the sources of each folder to a target.
function(damier_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DAMIER_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Folders that no time is spent in are hardly optimised, which shortens the build by a third.
function(damier_cold_folders target)
  set(level $<$<CONFIG:Release>:-O1>)
  if(DAMIER_SANITIZE)
    set(level -O0)
  endif()
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS ${level})
  endforeach()
endfunction()

# Lists the folders below the current one that hold sources.
function(damier_source_folders result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources INCLUDE REGEX "/")
  list(TRANSFORM sources REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES sources)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(damier_library name)
  add_library(${name} STATIC)
  damier_add_folders(${name} ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE ${DAMIER_WARNINGS})
endfunction()

# Links a program or plug-in so that it needs nothing installed but libc and libm, or Windows' own DLLs.
function(damier_link_whole name library)
  target_link_libraries(${name} PRIVATE ${library})
  target_compile_options(${name} PRIVATE ${DAMIER_WARNINGS})
  if(WIN32)
    target_link_options(${name} PRIVATE -static)
  elseif(NOT DAMIER_SANITIZE)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

function(damier_program name source library)
  add_executable(${name} ${source})
  damier_link_whole(${name} ${library})
  install(TARGETS ${name})
endfunction()
