# A program of its own, so that the sanitizers' builds need no other test.
tilescope_tests(
    SOURCES
        monkey_test.cpp
        suppressions.cpp
        ../window/support.cpp
    USES app_window
)
add_dependencies(monkey_tests tilescope-runner)
