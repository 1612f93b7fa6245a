# Debian's MinGW-w64 for CMAKE_SYSTEM_PROCESSOR. Only its "posix" compilers have std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32-g++-posix)
set(CMAKE_FIND_ROOT_PATH /usr/${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
include(${CMAKE_CURRENT_LIST_DIR}/host_headers.cmake)

# The trainer's libraries of headers have CMake packages, which name the headers by their own place.
set(host_packages ${CMAKE_BINARY_DIR}/host-packages)
file(MAKE_DIRECTORY ${host_packages}/include ${host_packages}/share/cmake)
foreach(folder include/eigen3 share/eigen3 include/nlohmann share/cmake/nlohmann_json)
  file(CREATE_LINK /usr/${folder} ${host_packages}/${folder} SYMBOLIC)
endforeach()
list(APPEND CMAKE_FIND_ROOT_PATH ${host_packages})
list(APPEND CMAKE_PREFIX_PATH ${host_packages})
