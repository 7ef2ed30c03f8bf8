tilescope_tests(
    SOURCES
        help_legibility_test.cpp
        legibility_test.cpp
        proofreader.cpp
        ../window/support.cpp
    USES app_window
)
add_dependencies(legibility_tests tilescope-runner)
