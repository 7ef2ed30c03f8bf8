tilescope_room(
    HOT
    SOURCES
        mapper.cpp
        neighbours.cpp
        space.cpp
    USES core_model_accelerator
)
