tilescope_tests(
    SOURCES
        index_test.cpp
        interpreter_test.cpp
        parser_test.cpp
        printer_test.cpp
    USES core_nest
)
