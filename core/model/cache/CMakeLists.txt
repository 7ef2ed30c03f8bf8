tilescope_room(
    SOURCES
        cache.cpp
        causes.cpp
        hierarchy.cpp
    USES core_nest core_machine
)
