# What every target of the project has in common.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A seed gives one result, so the compiler may not fuse a multiplication and an addition where it pleases.
add_compile_options(-ffp-contract=off -ffunction-sections -fdata-sections)
if(APPLE)
  add_link_options(-Wl,-dead_strip)
else()
  add_link_options(-Wl,--gc-sections)
endif()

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
  set(DAMIER_COLD_SANITIZE -O0)
endif()

set(DAMIER_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND DAMIER_WARNINGS -Wno-restrict) # GCC 12 misreads std::string's operator+ (its bug 105329).
  if(DAMIER_SANITIZE)
    list(APPEND DAMIER_WARNINGS -Wno-maybe-uninitialized) # The sanitizers make it misread std::variant.
  endif()
endif()
if(DAMIER_WERROR)
  list(APPEND DAMIER_WARNINGS -Werror)
endif()

# Adds the sources of a folder to a target. A file whose name ends in main.cpp is a program of its own.
function(damier_add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DAMIER_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Adds a source that is always compiled as a unit of its own, with these options.
function(damier_add_unit target source)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${ARGN}")
endfunction()

# damier_library(NAME FOLDER [COLD] [USES NAME...]) makes the library damier_NAME, or Damier::NAME, of one folder.
# Its sources may include only headers of the libraries that it USES and of theirs; the test Layout checks that.
# A COLD library is one that no time is spent in. It is hardly optimised, which shortens the build by a third.
function(damier_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 "" COLD "" USES)
  set(target damier_${name})
  add_library(${target} STATIC)
  add_library(Damier::${name} ALIAS ${target})
  damier_add_folder(${target} ${folder})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_options(${target} PRIVATE ${DAMIER_WARNINGS})
  if(_COLD AND DAMIER_SANITIZE)
    target_compile_options(${target} PRIVATE ${DAMIER_COLD_SANITIZE})
  elseif(_COLD)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  string(REGEX REPLACE "/$" "" folder ${folder})
  list(JOIN _USES " " uses)
  set_property(GLOBAL APPEND PROPERTY DAMIER_LAYOUT "${name} ${folder} ${uses}")
  list(TRANSFORM _USES PREPEND damier_)
  target_link_libraries(${target} PUBLIC ${_USES})
endfunction()

# Links a program or plug-in so that it needs nothing installed but libc and libm, or what Windows or macOS has.
function(damier_link_whole name)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE ${DAMIER_WARNINGS})
  if(WIN32)
    target_link_options(${name} PRIVATE -static)
  elseif(LINUX AND NOT DAMIER_SANITIZE)
    target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()

function(damier_program name source)
  add_executable(${name} ${source})
  damier_link_whole(${name} ${ARGN})
  if(MINGW)
    target_link_options(${name} PRIVATE LINKER:--stack,8388608) # For each thread, as on Linux.
  endif()
  install(TARGETS ${name})
endfunction()
