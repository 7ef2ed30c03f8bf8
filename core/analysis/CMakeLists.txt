tilescope_module(
    HOT
    SOURCES
        boxes.cpp
        cursor.cpp
        footprint.cpp
        footprint_lines.cpp
        input_ranges.cpp
        intervals.cpp
        launch.cpp
        loop_context.cpp
        preconditions.cpp
        sites.cpp
        tensor.cpp
        trace.cpp
        work_counter.cpp
    USES core_ir
)
