# The report carries its page and its chart library inside the trainer.
find_file(DAMIER_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js NO_DEFAULT_PATH DOC "Chart.js 3, minified")
find_file(DAMIER_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH DOC "Its licence")
if(NOT EXISTS "${DAMIER_CHART_JS}" OR NOT EXISTS "${DAMIER_CHART_JS_LICENCE}")
  message(FATAL_ERROR "The trainer's report needs Chart.js 3. On Debian or Ubuntu: apt-get install libjs-chart.js. "
                      "Elsewhere, unpack the npm package chart.js@3 and give its full paths: "
                      "-DDAMIER_CHART_JS=.../dist/chart.min.js -DDAMIER_CHART_JS_LICENCE=.../LICENSE.md")
endif()
damier_embed(damier_report chart_js ${DAMIER_CHART_JS})
damier_embed(damier_report chart_js_licence ${DAMIER_CHART_JS_LICENCE})

# page/board.js becomes damier::embedded::page_board_js(), and the module "#board".
# The style sheets apply in the order given here.
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*.js)
foreach(page_file report.html report.css charts.css boards.css tournament.css screens.css ${scripts})
  string(MAKE_C_IDENTIFIER page_${page_file} name)
  damier_embed(damier_report ${name} ${page}/${page_file})
  string(APPEND page_declarations "std::string_view ${name}();\n")
  if(page_file MATCHES "\\.css$")
    string(APPEND page_styles "${name}, ")
  elseif(page_file MATCHES "^(.*)\\.js$")
    string(APPEND page_modules "std::make_pair(\"#${CMAKE_MATCH_1}\", &${name}), ")
  endif()
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/page_files.hpp.in generated/page_files.hpp @ONLY)
target_include_directories(damier_report SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
