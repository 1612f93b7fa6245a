find_package(benchmark REQUIRED)

# One program for each NAME_benchmark.cpp.
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS sources)
  get_filename_component(program ${source} NAME_WE)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE ${training_libraries} damier_test_support benchmark::benchmark)
  add_dependencies(${program} damier damier-arena damier-train)
endforeach()

target_compile_definitions(evolve_benchmark PRIVATE PLAIN_PAPER="$<TARGET_FILE:plain_paper>")
add_dependencies(evolve_benchmark plain_paper)
