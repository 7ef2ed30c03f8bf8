tilescope_module(
    HOT
    SOURCES
        cursor.cpp
        input_ranges.cpp
        intervals.cpp
        launch.cpp
        loop_context.cpp
        preconditions.cpp
        tensor.cpp
        trace.cpp
        work_counter.cpp
    USES core_ir
)
