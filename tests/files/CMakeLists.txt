tilescope_tests(
    SOURCES
        experiment_test.cpp
        figure_test.cpp
        machine_edit_test.cpp
        headline_test.cpp
        edits_test.cpp
        tile_fit_test.cpp
        hand_tiling_test.cpp
        machine_test.cpp
        metrics_test.cpp
        reference_test.cpp
        result_cache_test.cpp
        saving_test.cpp
        sweep_test.cpp
        trace_file_test.cpp
    USES core_figures
)
