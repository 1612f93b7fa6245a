find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)

damier_source_folders(folders)
list(REMOVE_ITEM folders learning/kernels)
damier_library(damier_training ${folders})
damier_cold_folders(damier_training arena arena/commands arena/output arena/players arena/process book crew endgames
                    networks ratings report run statistics strong studies studies/matrix tuning)
target_link_libraries(damier_training PUBLIC damier_protocol nlohmann_json::nlohmann_json PRIVATE Eigen3::Eigen ${CMAKE_DL_LIBS})
# As in the engine, each kernel is a unit of its own. Only optimised code for AVX2 is free of shared inline functions.
target_sources(damier_training PRIVATE learning/kernels/baseline.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)")
  target_sources(damier_training PRIVATE learning/kernels/avx2.cpp)
  set_source_files_properties(learning/kernels/avx2.cpp
                              PROPERTIES COMPILE_OPTIONS "-O3;-mavx2;-mfma;-fno-sanitize=all;-DNDEBUG")
endif()
include(report/report.cmake)
include(studies/studies.cmake)

damier_program(damier-train train_main.cpp damier_training)
damier_program(damier-arena arena_main.cpp damier_training)

# The trainer loads MPI only under mpirun, and builds without it.
set(module_folder ${CMAKE_INSTALL_LIBDIR}/damier)
file(RELATIVE_PATH way_to_modules /${CMAKE_INSTALL_BINDIR} /${module_folder})
set_source_files_properties(crew/ranks.cpp PROPERTIES COMPILE_DEFINITIONS DAMIER_MODULE_FOLDER="${way_to_modules}")
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND AND NOT DAMIER_SANITIZE)
  add_library(damier-mpi MODULE mpi_module.cpp)
  set_target_properties(damier-mpi PROPERTIES PREFIX "")
  target_include_directories(damier-mpi PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(damier-mpi PRIVATE ${DAMIER_WARNINGS})
  target_link_libraries(damier-mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(damier-train damier-mpi)
  install(TARGETS damier-mpi DESTINATION ${module_folder})
endif()
