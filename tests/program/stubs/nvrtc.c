// An NVRTC that refuses what the real one does, but makes no code. The test defines MAJOR, MINOR
// and ARCHITECTURES.
#include "log.h"

#include <dlfcn.h>
#include <string.h>

enum { SUCCESS = 0, INVALID_OPTION = 5, COMPILATION = 6, BUILTIN_OPERATION_FAILURE = 7 };

static const int architectures[] = {ARCHITECTURES};
enum { COUNT = sizeof architectures / sizeof(int) };
static int usesTensorCores;
static char text[200];

int nvrtcVersion(int* major, int* minor) { *major = MAJOR, *minor = MINOR; return SUCCESS; }
int nvrtcGetNumSupportedArchs(int* count) { *count = COUNT; return SUCCESS; }
int nvrtcGetSupportedArchs(int* all) { memcpy(all, architectures, sizeof architectures); return SUCCESS; }

int nvrtcCreateProgram(void** program, const char* source)
{
    usesTensorCores = strstr(source, "m16n8k16") != NULL;
    return SUCCESS;
}

int nvrtcCompileProgram(void* program, int count, const char** options)
{
    int architecture = 0, isKnown = 0;
    sscanf(options[0], "-arch=sm_%d", &architecture);
    for (int at = 0; at < COUNT; at++)
        isKnown |= architectures[at] == architecture;
    if (!isKnown) {
        strcpy(text, "nvrtc: error: invalid value for --gpu-architecture (-arch)");
        return INVALID_OPTION;
    }
    char builtins[40];
    sprintf(builtins, "libnvrtc-builtins.so.%d.%d", MAJOR, MINOR);
    if (!dlopen(builtins, RTLD_NOW)) {
        sprintf(text, "nvrtc: error: failed to open %s.", builtins);
        return BUILTIN_OPERATION_FAILURE;
    }
    if (usesTensorCores && architecture < 80) {
        strcpy(text, "error   : Feature '.m16n8k16' requires .target sm_80 or higher");
        return COMPILATION;
    }
    LOG("compile with %d.%d", MAJOR, MINOR);
    sprintf(text, "NVRTC %d sm_%d", MAJOR, architecture);
    return SUCCESS;
}

#define GIVE(what) \
    int nvrtcGet##what##Size(void* program, size_t* size) { *size = strlen(text) + 1; return SUCCESS; } \
    int nvrtcGet##what(void* program, char* bytes) { strcpy(bytes, text); return SUCCESS; }
GIVE(CUBIN)
GIVE(PTX)
GIVE(ProgramLog)
