tilescope_room(
    SOURCES
        document.cpp
        player.cpp
        runs.cpp
        worker.cpp
    USES core_experiment kernels_measure app_theme
)
