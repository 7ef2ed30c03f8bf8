tilescope_tests(
    SOURCES
        address_trace_test.cpp
        cores_playback_test.cpp
        count_test.cpp
        data_run_test.cpp
        estimate_test.cpp
        fast_paths_test.cpp
        hierarchy_test.cpp
        policies_test.cpp
        replay_test.cpp
        samples.cpp
        summary_test.cpp
        timing_test.cpp
        trace_test.cpp
        trust_test.cpp
    USES core_model core_parse
)
