# The adapter for JavaScript. A native build has it only for its tests; protocol/web/build makes the page.
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
damier_library(web web COLD USES analysis)
target_include_directories(damier_web SYSTEM PRIVATE ${JSON_INCLUDE_DIR})

if(EMSCRIPTEN)
  add_executable(damier-engine web/main.cpp ${PROJECT_SOURCE_DIR}/training/games/ballots.cpp)
  target_link_libraries(damier-engine PRIVATE damier_web workerfs.js)
  target_link_options(damier-engine PRIVATE --no-entry -sMODULARIZE -sENVIRONMENT=web,worker,node -sDYNAMIC_EXECUTION=0
                      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sFORCE_FILESYSTEM -sEXPORTED_FUNCTIONS=_free
                      -sEXPORTED_RUNTIME_METHODS=FS,WORKERFS,UTF8ToString,stringToNewUTF8)

  add_executable(small-network web/small_network_main.cpp)
  target_link_libraries(small-network PRIVATE damier_network)
  target_link_options(small-network PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
  add_custom_command(TARGET small-network POST_BUILD COMMAND small-network $<TARGET_FILE_DIR:small-network>/small.net VERBATIM)
  add_dependencies(damier-engine small-network)
endif()
