tilescope_room(
    SOURCES
        captions.cpp
        dependences.cpp
        instances.cpp
        placing.cpp
        slice.cpp
        space.cpp
    USES core_schedule
)
