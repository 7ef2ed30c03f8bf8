tilescope_tests(
    SOURCES
        legibility_test.cpp
        proofreader.cpp
        ../window/support.cpp
    USES app_window
)
add_dependencies(legibility_tests tilescope-runner)
