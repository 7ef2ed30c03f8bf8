tilescope_module(
    HOT
    SOURCES
        cursor.cpp
        inequalities.cpp
        input_ranges.cpp
        intervals.cpp
        launch.cpp
        loop_context.cpp
        preconditions.cpp
        reduction.cpp
        tensor.cpp
        trace.cpp
        work_counter.cpp
    USES core_ir
)
