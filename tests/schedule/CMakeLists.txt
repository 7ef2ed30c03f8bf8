tilescope_tests(
    SOURCES
        gpu_steps_test.cpp
        loop_errors_test.cpp
        loop_property_test.cpp
        loop_steps_test.cpp
        meaning_test.cpp
        reduction_test.cpp
        speed_steps_test.cpp
        stage_test.cpp
        step_guide_test.cpp
        storage_errors_test.cpp
        storage_property_test.cpp
        storage_support.cpp
        thread_faults.cpp
        tuner_test.cpp
    USES core_schedule core_search kernels_runner
)
add_dependencies(schedule_tests tilescope-runner)
