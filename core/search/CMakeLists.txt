tilescope_room(
    SOURCES
        sweep.cpp
        sweep_axis.cpp
        sweep_figure.cpp
    USES core_experiment
)
