tilescope_room(
    SOURCES
        experiment.h
    USES core_schedule core_model core_job
    LIBRARIES yaml-cpp
)
