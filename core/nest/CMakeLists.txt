tilescope_room(
    SOURCES
        addresses.cpp
        expr.cpp
        index.cpp
        launch.cpp
        nest.cpp
        ranges.cpp
        walk.cpp
    USES core_base
)
