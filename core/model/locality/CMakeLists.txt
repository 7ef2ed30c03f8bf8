tilescope_room(
    SOURCES
        branches.cpp
        line_use.cpp
        profile.cpp
        reuse.cpp
        work_shares.cpp
        working_set.cpp
    USES core_model_cache core_model_trace
)
