tilescope_room(
    SOURCES
        bands.cpp
        clock.cpp
        frame.cpp
        narration.cpp
        playback.cpp
        run.cpp
    USES core_model_accelerator
)
