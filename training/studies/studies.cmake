damier_library(study_common studies/common COLD USES cli)
target_link_libraries(damier_study_common PUBLIC nlohmann_json::nlohmann_json)

damier_library(studies studies USES study_common operators)
foreach(study islands matrix reversi rook rps)
  damier_add_folder(damier_studies studies/${study})
endforeach()

damier_embed(damier_studies island_tiles ${CMAKE_CURRENT_LIST_DIR}/islands/tiles.txt)
damier_embed(damier_studies island_levels ${CMAKE_CURRENT_LIST_DIR}/islands/levels.txt)

# The studies are built for speed, but their tests are small.
target_compile_options(damier_studies PRIVATE ${DAMIER_COLD_SANITIZE})
