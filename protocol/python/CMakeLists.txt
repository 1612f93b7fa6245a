# The native module of the Python package. pip builds it, by the pyproject.toml at the root.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK)
damier_add_folder(_core .)
list(TRANSFORM DAMIER_PYTHON_USES PREPEND damier_)
target_link_libraries(_core PRIVATE ${DAMIER_PYTHON_USES})
target_compile_options(_core PRIVATE ${DAMIER_WARNINGS} $<$<CONFIG:Release>:-O1>)
damier_add_unit(_core actions.cpp $<$<CONFIG:Release>:-O3>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The interpreter may have loaded an older C++ library than the compiler's, so the module hides a copy of its own.
  target_link_options(_core PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _core LIBRARY DESTINATION damier)

# The licences of nanobind and of the hash map in it ask for their notices.
file(GLOB notice ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
file(READ ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h header LIMIT 4096)
string(REGEX REPLACE "#ifndef.*" "" header "${header}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt "${header}")
install(FILES ${notice} DESTINATION damier/notices RENAME nanobind.txt)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt DESTINATION damier/notices)

# The stub is made from the module, so that its types and docstrings cannot differ.
nanobind_add_stub(core_stub MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core
                  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_core.pyi DESTINATION damier)
