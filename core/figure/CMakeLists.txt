tilescope_room(
    SOURCES
        figure.h
    USES core_base
)
