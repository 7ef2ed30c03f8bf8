tilescope_room(
    SOURCES
        cpu_probes.cpp
    USES core_job
)
