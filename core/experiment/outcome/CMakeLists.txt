tilescope_room(
    SOURCES
        report.cpp
    USES core_experiment
)
