add_executable(tilescope main.cpp)
target_link_libraries(tilescope PRIVATE app_cli app_window)
tilescope_compile_as(widgets tilescope)
