tilescope_tests(
    SOURCES
        text_test.cpp
    USES core_base
)
