tilescope_module(
    SOURCES
        addresses.cpp
        array_values.cpp
        expr.cpp
        index.cpp
        interpreter.cpp
        language_tables.cpp
        math_functions.cpp
        nest.cpp
        nest_printer.cpp
        printer.cpp
        ranges.cpp
        rewriting.cpp
        value.cpp
        walk.cpp
    USES core_base
)
