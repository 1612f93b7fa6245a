# cmake -DHELP2MAN=... -DPROGRAM=... -DOUT=... -P ManPages.cmake writes a man page for a program and for each of its
# commands, from their --help.
function(write_page summary)
  get_filename_component(program ${PROGRAM} NAME)
  string(JOIN - page ${program} ${ARGN})
  string(JOIN " " help_option ${ARGN} --help)
  execute_process(COMMAND ${HELP2MAN} --no-info --name=${summary} --help-option=${help_option} ${PROGRAM}
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  # help2man names every page after the program.
  string(TOUPPER ${page} title)
  string(REGEX REPLACE "\n\\.TH [^ ]+" "\n.TH ${title}" text "${text}")
  string(REPLACE ".SH NAME\n${program} " ".SH NAME\n${page} " text "${text}")
  file(WRITE ${OUT}/${page}.1 "${text}")

  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\nCommands[^\n]*(\n  [^\n]+)+" commands "${help}")
  string(REPLACE ";" "," commands "${commands}")
  string(REGEX MATCHALL "\n  [^\n]+" commands "${commands}")
  foreach(line IN LISTS commands)
    string(REGEX MATCH "([a-z-]+) +(.*)" line "${line}")
    write_page("${CMAKE_MATCH_2}" ${ARGN} ${CMAKE_MATCH_1})
  endforeach()
endfunction()

write_page("${SUMMARY}")
