damier_library(games games USES engine)
target_link_libraries(damier_games PRIVATE ${CMAKE_DL_LIBS})
set(module_folder ${CMAKE_INSTALL_LIBDIR}/damier)
file(RELATIVE_PATH way_to_modules /${CMAKE_INSTALL_BINDIR} /${module_folder})
target_compile_definitions(damier_games PRIVATE DAMIER_MODULE_FOLDER="${way_to_modules}")
damier_library(arrays arrays COLD USES network)
target_include_directories(damier_arrays SYSTEM PRIVATE ${BOOST_HEADERS_DIR})
if(SKBUILD)
  return() # The Python module needs no more.
endif()

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)

damier_library(operators evolution/operators USES storage)
damier_library(method evolution/method COLD USES games operators)
damier_library(paper evolution/paper USES method)
damier_library(strong evolution/strong USES method reference)
damier_library(es evolution/es USES paper)
damier_library(evolution evolution COLD USES paper strong es cli)
damier_library(network_files network_files COLD USES evolution arrays)
damier_library(measure measure COLD USES paper cli)
damier_library(wdl wdl COLD USES games cli)
damier_library(ratings ratings COLD USES evolution)
damier_library(report report COLD USES ratings)
damier_library(table_building tables COLD USES games table_solver cli)
damier_library(book_building book COLD USES games cli)
damier_library(opening_search openings COLD USES games cli)
damier_library(tuning tuning COLD USES games cli)
damier_library(arena_engines arena/engines COLD USES uci hub checkerboard cli games)
damier_library(arena arena COLD USES arena_engines)

foreach(name method ratings report arena)
  target_link_libraries(damier_${name} PUBLIC nlohmann_json::nlohmann_json)
endforeach()
target_link_libraries(damier_ratings PRIVATE Eigen3::Eigen)

# As in the engine, each kernel is a unit of its own. Only optimised code for AVX is free of shared inline functions.
target_link_libraries(damier_strong PRIVATE Eigen3::Eigen)
damier_add_unit(damier_strong evolution/strong/kernels/baseline.cpp -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)")
  set(avx2 -O3 -mavx2 -mfma -ffp-contract=fast -fno-math-errno -fno-sanitize=all -DNDEBUG)
  damier_add_unit(damier_strong evolution/strong/kernels/avx2.cpp ${avx2})
  damier_add_unit(damier_strong evolution/strong/kernels/avx512.cpp ${avx2} -mavx512f -mavx512dq -Wno-uninitialized
                  -Wno-maybe-uninitialized)
endif()

include(report/report.cmake)
include(studies/studies.cmake)

damier_program(damier-train train_main.cpp damier_network_files damier_measure damier_wdl damier_report damier_arena
               damier_studies damier_table_building damier_book_building damier_opening_search damier_tuning)

# Other programs as players, and MPI, need Linux.
if(NOT LINUX)
  set(sources child_process engine_process hub_dialect player plug_in_host program_player uci_dialect)
  list(TRANSFORM sources REPLACE ".+" "arena/engines/\\0.cpp")
  set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()
damier_program(damier-arena arena_main.cpp damier_arena)

# The trainer loads MPI only under mpirun, and builds without it.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND AND NOT DAMIER_SANITIZE)
  add_library(damier-mpi MODULE games/mpi_main.cpp)
  set_target_properties(damier-mpi PROPERTIES PREFIX "")
  target_include_directories(damier-mpi PRIVATE $<TARGET_PROPERTY:damier_support,INCLUDE_DIRECTORIES>)
  target_compile_options(damier-mpi PRIVATE ${DAMIER_WARNINGS})
  target_link_libraries(damier-mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(damier-train damier-mpi)
  install(TARGETS damier-mpi DESTINATION ${module_folder})
endif()
