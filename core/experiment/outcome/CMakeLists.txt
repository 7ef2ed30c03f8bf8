tilescope_room(
    SOURCES
        checked_arrays.cpp
        prediction.cpp
        report.cpp
        roofline.cpp
    USES core_experiment core_model_cache core_model_warp
)
