# Benchmarks are run by hand, since their figures depend on the computer.
add_executable(tilescope-bench
    cache_estimate.cpp
    cache_kernels.cpp
    cache_ranking.cpp
    cache_speed.cpp
    control_speed.cpp
    cuda_speed.cpp
    library_speed.cpp
    main.cpp
    verdict_speed.cpp
    mapper.cpp
    real_runs.cpp
    trace_speed.cpp
    warp_speed.cpp
    written_kernels.cpp
)
target_link_libraries(tilescope-bench PRIVATE
    core_base
    core_experiment
    core_model
    core_schedule
    core_search
    kernels_runner
)
tilescope_compile_as(plain tilescope-bench)

add_executable(tilescope-window-bench main.cpp window.cpp)
target_link_libraries(tilescope-window-bench PRIVATE app_window)
tilescope_compile_as(widgets tilescope-window-bench)
add_dependencies(tilescope-bench tilescope-runner)
