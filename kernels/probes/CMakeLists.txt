tilescope_room(
    SOURCES
        cpu_probes.cpp
        gpu_probes.cpp
    USES core_job
)
