tilescope_room(
    SOURCES
        job.cpp
        protocol.cpp
    USES core_base
    LIBRARIES nlohmann_json::nlohmann_json
)
