tilescope_module(
    SOURCES
        protocol.cpp
        client/client.cpp
        client/diagnostics.cpp
        client/gpu_wording.cpp
        client/listing.cpp
        client/measure.cpp
        client/recordings.cpp
        client/run_queue.cpp
        client/wording.cpp
        server/answer.cpp
        server/capabilities.cpp
        server/compile_cache.cpp
        server/compiler.cpp
        server/cpu.cpp
        server/cpu_ceilings.cpp
        server/cuda_toolkit.cpp
        server/device.cpp
        server/executor.cpp
        server/gpu.cpp
        server/gpu_ceilings.cpp
        server/gpu_executor.cpp
        server/job_device.cpp
        server/job_run.cpp
        server/launches.cpp
        server/memory.cpp
        server/mpi.cpp
        server/nvrtc.cpp
        server/open_blas.cpp
        server/probe_run.cpp
        server/product_search.cpp
        server/program_run.cpp
        server/scratch.cpp
        server/server.cpp
        server/verifier.cpp
    USES core_base core_ir core_model kernels_codegen
    LIBRARIES nlohmann_json::nlohmann_json
)

add_executable(tilescope-runner server/main.cpp)
target_link_libraries(tilescope-runner PRIVATE kernels_runner)
# It is copied to other computers, so it must not need the libraries that only the client calls.
# mold would link any part of ours that happens to instantiate a template which libfmt also uses.
target_link_options(tilescope-runner PRIVATE LINKER:--as-needed $<$<BOOL:${MOLD}>:-fuse-ld=bfd>)
tilescope_compile_as(plain tilescope-runner)
