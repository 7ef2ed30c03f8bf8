tilescope_module(
    SOURCES
        accesses.cpp
        addresses.cpp
        assignments.cpp
        c_type.cpp
        calls.cpp
        conversions.cpp
        cuda_calls.cpp
        dead_code.cpp
        declarations.cpp
        default_launch.cpp
        definitions.cpp
        device_source.cpp
        directives.cpp
        emitter.cpp
        expressions.cpp
        finishing.cpp
        flow.cpp
        folding.cpp
        functions.cpp
        initialisers.cpp
        launches.cpp
        library.cpp
        library_calls.cpp
        literals.cpp
        lookalikes.cpp
        loop_attempt.cpp
        loop_headers.cpp
        loops.cpp
        macros.cpp
        marks.cpp
        name_uses.cpp
        names.cpp
        parser.cpp
        pointer_accesses.cpp
        recursion.cpp
        references.cpp
        renumbering.cpp
        scope.cpp
        statements.cpp
        structured_jumps.cpp
        switches.cpp
        syntax.cpp
        syntax_reader.cpp
        tokens.cpp
        type_reader.cpp
        variables.cpp
        vocabulary.cpp
    USES core_base core_ir core_analysis
)

# libclang is large and reads whatever a file includes, so it stays in a program of its own.
file(GLOB llvm_folders /usr/lib/llvm-*)
find_path(LIBCLANG_INCLUDE clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_library(LIBCLANG_LIBRARY clang HINTS ${LIBCLANG_INCLUDE}/../lib REQUIRED)
add_executable(tilescope-import
    import/cursors.cpp
    import/defines.cpp
    import/effects.cpp
    import/effects_calls.cpp
    import/expansion.cpp
    import/headers.cpp
    import/kernel.cpp
    import/library.cpp
    import/listing.cpp
    import/main.cpp
    import/print_calls.cpp
    import/print_classes.cpp
    import/print_expressions.cpp
    import/print_functions.cpp
    import/print_statements.cpp
    import/print_types.cpp
    import/print_variables.cpp
    import/printer.cpp
    import/program.cpp
    import/program_text.cpp
    import/routes.cpp
    import/slice.cpp
    import/slice_parts.cpp
    import/types.cpp
    import/unit.cpp
)
tilescope_embed(tilescope-import core/parse/import/headers headerFiles core/parse/import/headers.h)
target_include_directories(tilescope-import SYSTEM PRIVATE ${LIBCLANG_INCLUDE})
target_link_libraries(tilescope-import PRIVATE core_parse nlohmann_json::nlohmann_json
    ${LIBCLANG_LIBRARY})
tilescope_compile_as(plain tilescope-import)
