damier_library(stream stream COLD USES engine)
damier_library(uci uci COLD USES stream)
damier_library(hub hub COLD USES stream)
damier_library(checkerboard checkerboard COLD USES engine)
damier_library(protocol . COLD USES uci hub)
target_link_libraries(damier_checkerboard PRIVATE ${CMAKE_DL_LIBS})

if(WIN32)
  # There is no Boost for MinGW, so Windows gets the protocols without the commands.
  damier_program(damier "windows_main.cpp;cli/program.cpp" damier_protocol)
  target_link_options(damier PRIVATE -municode)
else()
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
  damier_library(cli cli COLD USES engine)
  damier_library(terminal terminal COLD USES analysis cli stream)
  target_link_libraries(damier_cli PRIVATE Boost::program_options)
  damier_program(damier main.cpp damier_protocol damier_terminal)
endif()

# The CheckerBoard plug-in: damier.so, damier64.dll or damier.dll.
add_library(damier_plugin MODULE checkerboard/plugin_main.cpp)
damier_link_whole(damier_plugin damier_checkerboard)
set_target_properties(damier_plugin PROPERTIES PREFIX "" OUTPUT_NAME damier)
if(NOT WIN32)
  # Our copy of the C++ library must not meet the host's.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/checkerboard/plugin_exports.map)
  target_link_options(damier_plugin PRIVATE LINKER:--version-script=${exports})
  set_target_properties(damier_plugin PROPERTIES LINK_DEPENDS ${exports})
elseif(CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_target_properties(damier_plugin PROPERTIES OUTPUT_NAME damier64)
else()
  target_link_options(damier_plugin PRIVATE LINKER:--kill-at) # Hosts ask for "getmove", not "getmove@36".
endif()
