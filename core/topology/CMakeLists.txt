tilescope_room(
    SOURCES
        cgroup.cpp
        topology.cpp
    USES core_base
    LIBRARIES PkgConfig::hwloc
)
