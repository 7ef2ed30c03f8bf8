tilescope_room(
    HOT
    SOURCES
        constraints.cpp
        counts.cpp
        dataflow.cpp
        dimensions.cpp
        flatten.cpp
        mapping.cpp
        operands.cpp
        perfect_nest.cpp
        tiling.cpp
        traffic.cpp
        transfers.cpp
    USES core_model
)
