tilescope_room(
    SOURCES
        csv.cpp
        figure.cpp
    USES core_base
)
