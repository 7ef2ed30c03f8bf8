// Each stub adds a line to the file $STUB_LOG for each call that a test wants to know of.
#include <stdio.h>
#include <stdlib.h>

#define LOG(...)                                                                                   \
    do {                                                                                           \
        FILE* file = fopen(getenv("STUB_LOG"), "a");                                               \
        fprintf(file, __VA_ARGS__);                                                                \
        fputc('\n', file);                                                                         \
        fclose(file);                                                                              \
    } while (0)
