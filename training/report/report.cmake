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

# page/board.js becomes damier::embedded::page_board_js().
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*.html ${page}/*.css ${page}/*.js)
foreach(page_file IN LISTS page_files)
  string(MAKE_C_IDENTIFIER page_${page_file} name)
  damier_embed(damier_report ${name} ${page}/${page_file})
endforeach()
