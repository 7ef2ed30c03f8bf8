tilescope_room(
    SOURCES
        affinity.cpp
        answer.cpp
        card.cpp
        client.cpp
        compiler.cpp
        computer.cpp
        counters.cpp
        cpu.cpp
        cuda_toolkit.cpp
        equipment.cpp
        gpu.cpp
        job_run.cpp
        memory.cpp
        mpi.cpp
        nvrtc.cpp
        open_blas.cpp
        probe_run.cpp
        process.cpp
        program_run.cpp
        run_queue.cpp
        scratch.cpp
        server.cpp
        store.cpp
        verifier.cpp
    USES core_job core_topology kernels_probes
    LIBRARIES ${CMAKE_DL_LIBS}
)

add_executable(tilescope-runner main.cpp)
target_link_libraries(tilescope-runner PRIVATE kernels_runner)
tilescope_compile_as(plain tilescope-runner)
