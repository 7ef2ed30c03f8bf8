tilescope_room(
    SOURCES
        schedule.h
    USES core_nest core_machine
    LIBRARIES PkgConfig::isl
)
