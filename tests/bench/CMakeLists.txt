# Benchmarks are run by hand, since their figures depend on the computer.
add_executable(tilescope-bench
    main.cpp
)
target_link_libraries(tilescope-bench PRIVATE
    core_base
)
tilescope_compile_as(plain tilescope-bench)
