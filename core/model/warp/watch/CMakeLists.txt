tilescope_room(
    SOURCES
        coverage.cpp
        explanations.cpp
        narration.cpp
        playback.cpp
        requests.cpp
        scene.cpp
        steps.cpp
    USES core_model_warp
)
