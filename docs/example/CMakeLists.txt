cmake_minimum_required(VERSION 3.22)
project(SelfPlay LANGUAGES CXX)

find_package(Damier REQUIRED)
add_executable(self-play main.cpp)
target_link_libraries(self-play PRIVATE Damier::engine)
