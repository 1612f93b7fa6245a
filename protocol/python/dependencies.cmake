# pip's users expect a compiler to be enough. So a library that is not installed is fetched with git, at a fixed commit,
# and named to the find_ commands of engine/CMakeLists.txt.
include(FetchContent)

# Sets NAME_SOURCE_DIR. The library's own CMakeLists.txt is not used.
macro(fetch_source name repository commit)
  message(STATUS "${name} is not installed, so it is fetched from ${repository}")
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} GIT_SUBMODULES "" SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endmacro()

find_path(FMT_INCLUDE_DIR fmt/core.h)
if(NOT FMT_INCLUDE_DIR)
  fetch_source(fmt https://github.com/fmtlib/fmt.git 40626af88bd7df9a5fb80be7b25ac85b122d6c21) # 11.2.0
  set(FMT_INCLUDE_DIR ${fmt_SOURCE_DIR}/include)
endif()

find_path(BOOST_HEADERS_DIR boost/locale/encoding_utf.hpp)
if(NOT BOOST_HEADERS_DIR)
  fetch_source(boost_locale https://github.com/boostorg/locale.git 52cf8f8a5e23fc6ab5e3d5c8c5657f178ec35e90) # 1.86.0
  fetch_source(boost_config https://github.com/boostorg/config.git 2bd6f0dfc52ff1fb1bd502361f4d0c750ce51d93) # 1.86.0
  set(BOOST_HEADERS_DIR ${boost_locale_SOURCE_DIR}/include ${boost_config_SOURCE_DIR}/include)
endif()

find_path(ZLIB_INCLUDE_DIR zlib.h)
if(NOT ZLIB_INCLUDE_DIR)
  fetch_source(zlib https://github.com/madler/zlib.git 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf) # 1.3.1
  enable_language(C)
  file(GLOB zlib_sources ${zlib_SOURCE_DIR}/*.c)
  list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*\\.c$") # Its functions for files need a configuration.
  add_library(fetched_zlib STATIC ${zlib_sources})
  add_library(ZLIB::ZLIB ALIAS fetched_zlib)
  target_include_directories(fetched_zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
  set(ZLIB_LIBRARY fetched_zlib)
  set(ZLIB_INCLUDE_DIR ${zlib_SOURCE_DIR})
endif()
