// The helpers that NVIDIA's samples, and the courses that build on them, use around a kernel.
#pragma once
#include <cuda_runtime.h>
#include <iostream>
#define checkCudaErrors(call) call
#define getLastCudaError(text) cudaGetLastError()
#define EXIT_WAIVED 2
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
struct StopWatchInterface;
bool checkCmdLineFlag(int, const char**, const char*);
int getCmdLineArgumentInt(int, const char**, const char*);
float getCmdLineArgumentFloat(int, const char**, const char*);
bool getCmdLineArgumentString(int, const char**, const char*, char**);
template <class... Any> bool compareData(Any...);
bool sdkCreateTimer(StopWatchInterface**), sdkDeleteTimer(StopWatchInterface**);
bool sdkStartTimer(StopWatchInterface**), sdkStopTimer(StopWatchInterface**), sdkResetTimer(StopWatchInterface**);
float sdkGetTimerValue(StopWatchInterface**), sdkGetAverageTimerValue(StopWatchInterface**);
inline int findCudaDevice(int, const char**) { return 0; }
inline int _ConvertSMVer2Cores(int, int) { return 128; }
