tilescope_tests(
    SOURCES
        counts_test.cpp
        figures_test.cpp
        occupancy_test.cpp
        property_test.cpp
        playback_test.cpp
    USES core_figures
)
