# damier_embed(TARGET NAME FILE) puts a file's bytes into a target, which reads them by declaring
#   namespace damier::embedded { std::string_view NAME(); }
# FILE may be the output of a custom command. The bytes are aligned to 64.
function(damier_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  damier_add_unit(${target} ${source})
endfunction()
