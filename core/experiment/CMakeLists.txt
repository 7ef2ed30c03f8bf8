tilescope_room(
    SOURCES
        examples.cpp
        experiment.cpp
        experiment_file.cpp
        experiment_text.cpp
        playback.cpp
        study.cpp
    USES core_schedule core_model core_job
)
