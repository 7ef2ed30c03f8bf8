tilescope_room(
    SOURCES
        coverage.cpp
        explanations.cpp
        host_steps.cpp
        narration.cpp
        ownership.cpp
        playback.cpp
        requests.cpp
        scene.cpp
        steps.cpp
        turns.cpp
    USES core_model_warp
)
