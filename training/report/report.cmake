# The report carries its page and its chart library inside the trainer.
find_file(DAMIER_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          DOC "Chart.js 3, minified")
find_file(DAMIER_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          DOC "Its licence")
if(NOT EXISTS "${DAMIER_CHART_JS}" OR NOT EXISTS "${DAMIER_CHART_JS_LICENCE}")
  message(FATAL_ERROR "The trainer's report needs Chart.js 3. On Debian or Ubuntu: apt-get install libjs-chart.js. "
                      "Elsewhere, unpack the npm package chart.js@3 and give its full paths: "
                      "-DDAMIER_CHART_JS=.../dist/chart.min.js -DDAMIER_CHART_JS_LICENCE=.../LICENSE.md")
endif()
damier_embed(damier_report chart_js ${DAMIER_CHART_JS})
damier_embed(damier_report chart_js_licence ${DAMIER_CHART_JS_LICENCE})

# The page uses nothing that esbuild 0.13 lacks, so the package of any supported system will do.
find_program(DAMIER_ESBUILD esbuild DOC "esbuild, which bundles the report's page")
if(NOT DAMIER_ESBUILD)
  message(FATAL_ERROR "The trainer's report needs esbuild. On Debian or Ubuntu: apt-get install esbuild. "
                      "Elsewhere, install the npm package esbuild and give its full path: -DDAMIER_ESBUILD=.../bin/esbuild")
endif()
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(bundles ${CMAKE_CURRENT_BINARY_DIR}/page)
file(GLOB page_sources CONFIGURE_DEPENDS ${page}/* ${PROJECT_SOURCE_DIR}/protocol/web/shared/*)
# The bundles name their sources relative to the working directory.
add_custom_command(OUTPUT ${bundles}/main.js ${bundles}/all.css DEPENDS ${page_sources} VERBATIM
                   COMMAND ${DAMIER_ESBUILD} main.ts all.css --bundle --outdir=${bundles} --log-level=warning
                   # Some versions leave an output alone if it is unchanged, and it would then stay out of date.
                   COMMAND ${CMAKE_COMMAND} -E touch ${bundles}/main.js ${bundles}/all.css
                   WORKING_DIRECTORY ${page} COMMENT "Bundling the report's page")
damier_embed(damier_report report_html ${page}/report.html)
damier_embed(damier_report report_script ${bundles}/main.js)
damier_embed(damier_report report_style ${bundles}/all.css)
