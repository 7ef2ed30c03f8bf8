tilescope_tests(
    SOURCES
        locality_test.cpp
        sites_test.cpp
    USES core_model core_parse
)
