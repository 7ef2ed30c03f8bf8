#pragma once
#include <stddef.h>
__C_BEGIN
__ANYWHERE void* memcpy(void*, const void*, size_t);
__ANYWHERE void* memset(void*, int, size_t);
void* memmove(void*, const void*, size_t);
int memcmp(const void*, const void*, size_t), strcmp(const char*, const char*);
int strncmp(const char*, const char*, size_t), strcasecmp(const char*, const char*);
size_t strlen(const char*);
char *strcpy(char*, const char*), *strncpy(char*, const char*, size_t), *strcat(char*, const char*);
char *strchr(const char*, int), *strstr(const char*, const char*), *strerror(int);
static inline void bzero(void* to, size_t bytes) { memset(to, 0, bytes); }
__C_END
#ifdef __cplusplus
namespace std { using ::memcpy; using ::memset; using ::memmove; using ::memcmp; using ::strcmp; using ::strlen; }
#endif
