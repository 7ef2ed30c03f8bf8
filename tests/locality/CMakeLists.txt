tilescope_tests(
    SOURCES
        locality_test.cpp
    USES core_model_locality
)
