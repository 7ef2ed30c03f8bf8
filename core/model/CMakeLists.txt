tilescope_room(
    SOURCES
        array_grid.cpp
    USES core_nest core_machine core_figure
)
