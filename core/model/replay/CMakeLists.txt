tilescope_room(
    SOURCES
        cache_playback.cpp
        explanation.cpp
        memory_atlas.cpp
        operands.cpp
        past.cpp
        replay.cpp
        snapshot.cpp
        stepping.cpp
        tile_fit.cpp
    USES core_model core_model_cache core_model_trace
)
