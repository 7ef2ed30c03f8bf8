tilescope_room(
    SOURCES
        box_tally.cpp
        condition.cpp
        counts.cpp
        lowering.cpp
        model.cpp
        occupancy.cpp
        program.cpp
        recording.cpp
        request.cpp
        scope.cpp
        shift.cpp
        tally.cpp
        traffic.cpp
    USES core_model
)
