tilescope_room(HOT
    SOURCES
        cursor.cpp
        trace.cpp
    USES core_nest
)
