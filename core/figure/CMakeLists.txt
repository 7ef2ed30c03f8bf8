tilescope_room(
    SOURCES
        csv.cpp
    USES core_base
)
