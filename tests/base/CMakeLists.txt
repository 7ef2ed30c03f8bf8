tilescope_tests(
    SOURCES
        process_test.cpp
        text_test.cpp
    USES core_base
)
