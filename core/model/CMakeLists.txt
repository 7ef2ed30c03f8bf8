tilescope_room(
    SOURCES
        playback.h
    USES core_nest core_machine core_figure
)
