tilescope_tests(
    SOURCES
        examples_test.cpp
        import_cpp_test.cpp
        import_cuda_test.cpp
        import_meaning_test.cpp
        import_support.cpp
        import_test.cpp
        index_test.cpp
        interpreter_test.cpp
        parser_test.cpp
        printer_test.cpp
        written_code_test.cpp
    USES app_document core_experiment core_parse
)
