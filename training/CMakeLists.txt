find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)

damier_source_folders(folders)
damier_library(damier_training ${folders})
target_link_libraries(damier_training PUBLIC damier_protocol nlohmann_json::nlohmann_json PRIVATE Eigen3::Eigen ${CMAKE_DL_LIBS})
include(studies/studies.cmake)

damier_program(damier-train train_main.cpp damier_training)
damier_program(damier-arena arena_main.cpp damier_training)
