find_package(Threads REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z)
find_package(ZLIB REQUIRED)

damier_source_folders(folders)
list(REMOVE_ITEM folders network/kernels network/reference)
damier_library(damier_engine ${folders})
target_link_libraries(damier_engine PUBLIC Threads::Threads ZLIB::ZLIB)
target_compile_definitions(damier_engine PUBLIC DAMIER_VERSION="${PROJECT_VERSION}")
damier_embed(damier_engine default_network_file ${PROJECT_SOURCE_DIR}/weights/paper.net)

# Each kernel is a unit of its own, and the only code that is compiled for its instruction set.
target_sources(damier_engine PRIVATE network/kernels/baseline.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86|X86|AMD64|amd64|i.86)")
  target_sources(damier_engine PRIVATE network/kernels/avx2.cpp network/kernels/avx512.cpp)
  set(avx2 -mavx2 -mfma -mbmi -mbmi2)
  # GCC 12 warns about the deliberately undefined vectors in its own AVX-512 header (its bug 105593).
  set(avx512 ${avx2} -mavx512f -mavx512dq -mavx512bw -Wno-uninitialized)
  set_source_files_properties(network/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(network/kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS "${avx512}")
endif()

# The engine itself never calls the reference forward pass.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(Eigen3 REQUIRED NO_MODULE)
  damier_add_folders(damier_engine network/reference)
  target_link_libraries(damier_engine PRIVATE Eigen3::Eigen)
endif()
