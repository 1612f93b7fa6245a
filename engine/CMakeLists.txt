find_package(Threads REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z)
find_package(ZLIB REQUIRED)

# The core is what the generator of the built-in tables needs, and so cannot contain them.
set(core_folders support storage rules endgames/format endgames/solver)
damier_library(damier_core ${core_folders})
target_link_libraries(damier_core PUBLIC Threads::Threads ZLIB::ZLIB)

damier_source_folders(folders)
list(REMOVE_ITEM folders ${core_folders} network/kernels network/reference)
damier_library(damier_engine ${folders})
target_link_libraries(damier_engine PUBLIC damier_core)
target_compile_definitions(damier_engine PUBLIC DAMIER_VERSION="${PROJECT_VERSION}")
damier_embed(damier_engine default_network_file ${PROJECT_SOURCE_DIR}/weights/strong.net)
damier_embed(damier_engine built_in_book_file ${PROJECT_SOURCE_DIR}/weights/openings.book)

set(DAMIER_BUILTIN_TABLES "" CACHE FILEPATH "The builtin.tables of another build, to use instead of solving them again")
if(DAMIER_BUILTIN_TABLES)
  if(NOT EXISTS ${DAMIER_BUILTIN_TABLES})
    message(FATAL_ERROR "DAMIER_BUILTIN_TABLES: there is no file ${DAMIER_BUILTIN_TABLES}")
  endif()
  set(tables ${DAMIER_BUILTIN_TABLES})
elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(FATAL_ERROR "A cross build needs -DDAMIER_BUILTIN_TABLES=<the builtin.tables of a native build>")
else()
  set(tables ${PROJECT_BINARY_DIR}/builtin.tables)
  add_executable(generate-endgames generate_endgames.cpp)
  set_target_properties(generate-endgames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(generate-endgames PRIVATE damier_core)
  target_compile_options(generate-endgames PRIVATE ${DAMIER_WARNINGS})
  add_custom_command(OUTPUT ${tables} COMMAND generate-endgames ${tables} DEPENDS generate-endgames
                     COMMENT "Solving the built-in endgame tables" VERBATIM)
  add_custom_target(builtin-tables DEPENDS ${tables})
  add_dependencies(damier_engine builtin-tables)
endif()
damier_embed(damier_engine built_in_tables_file ${tables})

# Each kernel is a unit of its own, and the only code that is compiled for its instruction set.
target_sources(damier_engine PRIVATE network/kernels/baseline.cpp network/kernels/strong_baseline.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86|X86|AMD64|amd64|i.86)")
  target_sources(damier_engine PRIVATE network/kernels/avx2.cpp network/kernels/strong_avx2.cpp
                                       network/kernels/avx512.cpp network/kernels/strong_avx512.cpp)
  set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
  # GCC 12 warns about the deliberately undefined vectors in its own AVX-512 header (its bug 105593).
  set(avx512 ${avx2} -mavx512f -mavx512dq -mavx512bw -Wno-uninitialized)
  set_source_files_properties(network/kernels/avx2.cpp network/kernels/strong_avx2.cpp
                              PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(network/kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS "${avx512}")
  set_source_files_properties(network/kernels/strong_avx512.cpp PROPERTIES COMPILE_OPTIONS "${avx512};-mavx512vnni")
endif()

# The engine itself never calls the reference forward pass.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(Eigen3 REQUIRED NO_MODULE)
  damier_add_folders(damier_engine network/reference)
  target_link_libraries(damier_engine PRIVATE Eigen3::Eigen)
endif()
