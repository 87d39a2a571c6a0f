# Build and run with: cmake -B build && cmake --build build && build/game
cmake_minimum_required(VERSION 3.16)
project(game C)

# For completion in editors that use clangd.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The hint is the engine that made this project. Name another with -DCMAKE_PREFIX_PATH=FOLDER.
set(made_by "@PLAYER_FOLDER@")
find_package(natiny REQUIRED HINTS "${made_by}" "${made_by}..")

add_executable(game main.c)
target_link_libraries(game PRIVATE natiny::natiny)
