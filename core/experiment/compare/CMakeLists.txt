tilescope_room(
    SOURCES
        contest.cpp
        totals.cpp
    USES core_experiment
)
