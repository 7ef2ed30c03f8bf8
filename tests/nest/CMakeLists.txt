tilescope_tests(
    SOURCES
        index_test.cpp
    USES core_nest
)
