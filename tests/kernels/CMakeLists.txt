tilescope_tests(
    SOURCES
        checker_test.cpp
        cpu_code_test.cpp
        cuda_listing_test.cpp
        gcc_agreement_test.cpp
        gpu_code_test.cpp
        input_ranges_test.cpp
        jumps_test.cpp
        launches_test.cpp
        outcome_test.cpp
        probes_test.cpp
        remote_test.cpp
        run_queue_test.cpp
        runner_test.cpp
        speed_test.cpp
        compile_cache_test.cpp
        variant.cpp
        ../control/random_control.cpp
    USES core_experiment core_search kernels_runner kernels_probes
)
add_dependencies(kernels_tests tilescope-runner)
