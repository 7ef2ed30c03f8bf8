tilescope_room(
    SOURCES
        measure.h
    USES core_nest core_job
)
