tilescope_tests(
    SOURCES
        counts_test.cpp
        emulator_test.cpp
        fault_test.cpp
        figures_test.cpp
        occupancy_test.cpp
        property_test.cpp
        playback_test.cpp
        written_kernel_test.cpp
    USES core_figures
)
