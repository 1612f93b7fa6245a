find_package(Threads REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z)
find_package(ZLIB REQUIRED)

damier_source_folders(folders)
damier_library(damier_engine ${folders})
target_link_libraries(damier_engine PUBLIC Threads::Threads ZLIB::ZLIB)
target_compile_definitions(damier_engine PUBLIC DAMIER_VERSION="${PROJECT_VERSION}")
