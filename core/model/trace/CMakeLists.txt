tilescope_room(
    SOURCES
        cursor.cpp
        trace.cpp
    USES core_nest
)
