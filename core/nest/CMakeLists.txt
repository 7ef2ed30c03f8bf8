tilescope_room(
    SOURCES
        addresses.cpp
        expr.cpp
        index.cpp
        launch.cpp
        nest.cpp
        ranges.cpp
        walk.cpp
        work_counter.cpp
    USES core_base
)
