tilescope_room(
    SOURCES
        cache.cpp
        causes.cpp
        count.cpp
        hierarchy.cpp
        ledger.cpp
        piece.cpp
        plan.cpp
        quick_hierarchy.cpp
        walker.cpp
    USES core_nest core_machine
)
