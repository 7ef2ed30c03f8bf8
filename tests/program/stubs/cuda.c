// A CUDA driver whose GPU keeps its limits, but computes nothing. The test defines NAME,
// ARCHITECTURE, SHARED_BYTES (of a block), L2_BYTES and DRIVER (12040 for CUDA 12.4).
#include "log.h"

#include <string.h>

enum { SUCCESS = 0, INVALID_VALUE = 1, INVALID_IMAGE = 200 };

int cuInit(unsigned flags) { return SUCCESS; }
int cuDriverGetVersion(int* version) { *version = DRIVER; return SUCCESS; }
int cuDeviceGet(int* device, int number) { *device = 0; return SUCCESS; }
int cuDeviceGetName(char* name, int length, int device) { strcpy(name, NAME); return SUCCESS; }
int cuDeviceTotalMem_v2(size_t* bytes, int device) { *bytes = 8UL << 30; return SUCCESS; }
int cuMemGetInfo_v2(size_t* free, size_t* all) { *free = *all = 8UL << 30; return SUCCESS; }

int cuDeviceGetAttribute(int* value, int attribute, int device)
{
    static const int values[128] = {
        [1] = 1024, [10] = 32, [16] = 40, [38] = L2_BYTES, [39] = 1024,
        [75] = ARCHITECTURE / 10, [76] = ARCHITECTURE % 10, [81] = SHARED_BYTES + 1024,
        [82] = 65536, [97] = SHARED_BYTES, [106] = 16, [111] = 1024};
    *value = values[attribute];
    return SUCCESS;
}

int cuGetErrorString(int error, const char** text)
{
    *text = error == INVALID_VALUE ? "invalid argument" : "device kernel image is invalid";
    return SUCCESS;
}

// The real NVRTC calls this if it finds a driver.
int cuGetExportTable(void** table, void* id) { return INVALID_VALUE; }

int cuDevicePrimaryCtxRetain(void** context, int device) { return SUCCESS; }
int cuCtxSetCurrent(void* context) { return SUCCESS; }
int cuCtxSetLimit(int limit, size_t value) { return SUCCESS; }
int cuEventCreate(void** event, unsigned flags) { return SUCCESS; }
int cuEventRecord(void* event, void* stream) { return SUCCESS; }
int cuEventSynchronize(void* event) { return SUCCESS; }
int cuEventElapsedTime(float* ms, void* from, void* to) { *ms = 1500; return SUCCESS; }

int cuMemAlloc_v2(void** address, size_t bytes) { *address = calloc(bytes, 1); return SUCCESS; }
int cuMemcpy(void* to, void* from, size_t bytes) { memcpy(to, from, bytes); return SUCCESS; }
int cuMemcpyHtoD_v2(void* to, void* from, size_t bytes) { memcpy(to, from, bytes); return SUCCESS; }
int cuMemcpyDtoH_v2(void* to, void* from, size_t bytes) { memcpy(to, from, bytes); return SUCCESS; }
int cuMemcpyDtoD_v2(void* to, void* from, size_t bytes) { memcpy(to, from, bytes); return SUCCESS; }

// The image is the text that the stub of NVRTC writes.
int cuModuleLoadData(void** module, const char* image)
{
    int major = 0, architecture = 0;
    sscanf(image, "NVRTC %d sm_%d", &major, &architecture);
    return major <= DRIVER / 1000 && architecture == ARCHITECTURE ? SUCCESS : INVALID_IMAGE;
}

int cuModuleGetGlobal_v2(void** address, size_t* bytes, void* module, const char* name)
{
    return cuMemAlloc_v2(address, 65536);
}

int cuModuleGetFunction(void** function, void* module, const char* name) { return SUCCESS; }
int cuFuncGetAttribute(int* value, int attribute, void* function) { *value = 32; return SUCCESS; }

int cuFuncSetAttribute(void* function, int attribute, int sharedBytes)
{
    return sharedBytes <= SHARED_BYTES ? SUCCESS : INVALID_VALUE;
}

int cuLaunchKernel(void* function)
{
    LOG("launch");
    return SUCCESS;
}
