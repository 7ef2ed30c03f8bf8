tilescope_room(
    SOURCES
        machine.h
    USES core_base
)
