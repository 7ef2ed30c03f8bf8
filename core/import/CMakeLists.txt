# libclang is large and reads whatever a file includes, so it stays in a program of its own.
find_path(LIBCLANG_INCLUDE clang-c/Index.h HINTS /usr/lib/llvm-14/include REQUIRED)
find_library(LIBCLANG_LIBRARY clang HINTS /usr/lib/llvm-14/lib REQUIRED)

tilescope_room(
    SOURCES
        calls.cpp
        chores.cpp
        defines.cpp
        effects.cpp
        expansion.cpp
        kernel.cpp
        propagation.cpp
        propagation_expressions.cpp
        start_values.cpp
        translator.cpp
        translator_calls.cpp
        translator_declarations.cpp
        types.cpp
        unit.cpp
    USES core_nest
    LIBRARIES ${LIBCLANG_LIBRARY}
)
target_include_directories(core_import SYSTEM PUBLIC ${LIBCLANG_INCLUDE})

add_executable(tilescope-import main.cpp)
target_link_libraries(tilescope-import PRIVATE core_import nlohmann_json::nlohmann_json)
tilescope_compile_as(plain tilescope-import)
