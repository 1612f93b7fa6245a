set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS program_options)

damier_source_folders(folders)
damier_library(damier_protocol ${folders})
target_link_libraries(damier_protocol PUBLIC damier_engine PRIVATE Boost::program_options)

damier_program(damier main.cpp damier_protocol)
