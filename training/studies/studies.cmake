# lp_solve and the two parts of SuiteSparse that it calls, static if possible, so that nothing is needed at run time.
find_path(LPSOLVE_INCLUDE_DIR lpsolve/lp_lib.h REQUIRED)
find_library(LPSOLVE_LIBRARY NAMES liblpsolve55_pic.a lpsolve55 REQUIRED)
find_library(COLAMD_LIBRARY NAMES libcolamd.a colamd REQUIRED)
find_library(SUITESPARSE_CONFIG_LIBRARY NAMES libsuitesparseconfig.a suitesparseconfig REQUIRED)
set(lp_solve ${LPSOLVE_LIBRARY} ${COLAMD_LIBRARY} ${SUITESPARSE_CONFIG_LIBRARY})
target_include_directories(damier_training SYSTEM PRIVATE ${LPSOLVE_INCLUDE_DIR})
target_link_libraries(damier_training PRIVATE ${lp_solve} ${CMAKE_DL_LIBS})
# Its header defines macros with names such as REAL and LE, which no other source should meet.
set_source_files_properties(studies/matrix/linear_programme.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

damier_embed(damier_training thesis_figure_1_4 ${CMAKE_CURRENT_LIST_DIR}/matrix/thesis-figure-1-4.csv)
damier_embed(damier_training thesis_figure_1_5 ${CMAKE_CURRENT_LIST_DIR}/matrix/thesis-figure-1-5.csv)
damier_embed(damier_training rock_paper_scissors ${CMAKE_CURRENT_LIST_DIR}/matrix/rock-paper-scissors.csv)
damier_embed(damier_training island_tiles ${CMAKE_CURRENT_LIST_DIR}/islands/tiles.txt)
damier_embed(damier_training island_levels ${CMAKE_CURRENT_LIST_DIR}/islands/levels.txt)
