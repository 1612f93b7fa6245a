find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(DAMIER_UNITY ON) # Each test source on its own would take several times as long.

add_library(damier_test_support STATIC)
damier_add_folder(damier_test_support support)
target_link_libraries(damier_test_support PUBLIC damier_engine damier_reference damier_table_solver GTest::gmock GTest::gtest_main)
# The loops that matter are in the libraries; optimising the tests would only lengthen the build.
target_compile_options(damier_test_support PRIVATE -O0 ${DAMIER_COLD_SANITIZE})
target_compile_definitions(damier_test_support PRIVATE DAMIER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                       DAMIER_PROGRAM_DIR="${PROJECT_BINARY_DIR}/bin")

# One test program for each folder: tests/engine/rules gives engine_rules_tests.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
set(engine_libraries damier_analysis)
set(protocol_libraries damier_protocol damier_checkerboard damier_terminal)
set(training_libraries damier_network_files damier_report damier_arena damier_studies
                       damier_table_building damier_book_building damier_opening_search damier_tuning)
foreach(folder IN LISTS folders)
  string(REGEX MATCH "^[a-z]+" part ${folder})
  string(MAKE_C_IDENTIFIER ${folder}_tests program)
  add_executable(${program})
  damier_add_folder(${program} ${folder})
  target_link_libraries(${program} PRIVATE ${${part}_libraries} damier_test_support)
  target_compile_options(${program} PRIVATE -O0 ${DAMIER_COLD_SANITIZE})
  # Half of a test's time in the compiler would go to these headers.
  if(first_program)
    target_precompile_headers(${program} REUSE_FROM ${first_program})
  else()
    target_precompile_headers(${program} PRIVATE <fmt/core.h> <gmock/gmock.h> <gtest/gtest.h> <algorithm> <chrono> <cmath> <filesystem>
                              <fstream> <span> <thread>)
    set(first_program ${program})
  endif()
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${folder} TIMEOUT 600)
endforeach()

# The paper's experiment written plainly: the baseline for speed, and a second opinion on values.
add_executable(plain_paper benchmarks/plain_paper.cpp)
target_compile_options(plain_paper PRIVATE -O2 -fno-sanitize=all)
target_compile_definitions(engine_search_paper_tests PRIVATE PLAIN_PAPER="$<TARGET_FILE:plain_paper>")
add_dependencies(engine_search_paper_tests plain_paper)
add_dependencies(protocol_uci_tests damier)
target_link_libraries(protocol_web_tests PRIVATE damier_web nlohmann_json::nlohmann_json)
add_dependencies(training_evolution_tests damier damier-train)
add_dependencies(training_evolution_strong_tests damier-train)
add_dependencies(training_evolution_es_tests damier-train)
foreach(folder games book openings tuning)
  add_dependencies(training_${folder}_tests damier-train)
endforeach()
add_dependencies(training_tables_tests damier damier-arena damier-train)
add_dependencies(training_outputs_tests damier damier-arena damier-train)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)" AND NOT DAMIER_SANITIZE)
  add_test(NAME Kernels.ShareNoCode COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernels_share_no_code
                                            $<TARGET_FILE:damier_network> $<TARGET_FILE:damier_strong>)
endif()

get_property(layout GLOBAL PROPERTY DAMIER_LAYOUT)
list(JOIN layout "\n" layout)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/libraries.txt "${layout}\n")
add_test(NAME Layout.IncludesFollowTheDeclaredDependencies
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout ${CMAKE_CURRENT_BINARY_DIR}/libraries.txt)
if(NOT DAMIER_SANITIZE)
  add_test(NAME Package.TheExampleBuildsAgainstTheInstalledEngine
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_example ${PROJECT_BINARY_DIR})
endif()

add_subdirectory(fuzz)

add_library(mock_plug_in MODULE mocks/plug_in.cpp)
target_link_libraries(mock_plug_in PRIVATE damier_checkerboard)
target_link_options(mock_plug_in PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(mock_plug_in PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(training_arena_tests mock_plug_in damier damier_plugin damier-arena damier-train)

add_library(mock_egdb_driver MODULE mocks/egdb_driver.cpp)
target_link_libraries(mock_egdb_driver PRIVATE damier_endgames)
target_link_options(mock_egdb_driver PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(engine_endgames_tests PRIVATE MOCK_EGDB_DRIVER="$<TARGET_FILE:mock_egdb_driver>")
add_dependencies(engine_endgames_tests mock_egdb_driver)

if(DAMIER_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
