tilescope_module(
    SOURCES
        addresses.cpp
        array_values.cpp
        expr.cpp
        index.cpp
        interpreter.cpp
        math_functions.cpp
        nest.cpp
        nest_printer.cpp
        printer.cpp
        ranges.cpp
        rewriting.cpp
        value.cpp
        walk.cpp
        words.cpp
    USES core_base
)
