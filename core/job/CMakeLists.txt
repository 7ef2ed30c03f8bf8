tilescope_room(
    SOURCES
        measurement.h
    USES core_base
)
