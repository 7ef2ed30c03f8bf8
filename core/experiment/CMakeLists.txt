tilescope_room(
    SOURCES
        examples.cpp
        experiment.cpp
        experiment_file.cpp
        experiment_text.cpp
        playback.cpp
        scores.cpp
        study.cpp
        wording.cpp
    USES
        core_job
        core_model_cache
        core_model_replay
        core_schedule
    USES core_schedule core_model_cache core_model_warp_watch core_job
)
