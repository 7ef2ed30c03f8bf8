#pragma once
#include <stddef.h>
__C_BEGIN
typedef struct __file FILE;
extern FILE *stdin, *stdout, *stderr;
#define EOF (-1)
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
__ANYWHERE int printf(const char*, ...);
int fprintf(FILE*, const char*, ...), sprintf(char*, const char*, ...);
int snprintf(char*, size_t, const char*, ...);
int scanf(const char*, ...), fscanf(FILE*, const char*, ...), sscanf(const char*, const char*, ...);
int puts(const char*), fputs(const char*, FILE*), putchar(int), fputc(int, FILE*), putc(int, FILE*);
int getchar(void), fgetc(FILE*), getc(FILE*), fflush(FILE*), fclose(FILE*), feof(FILE*);
int fseek(FILE*, long, int);
long ftell(FILE*);
char* fgets(char*, int, FILE*);
FILE* fopen(const char*, const char*);
size_t fread(void*, size_t, size_t, FILE*), fwrite(const void*, size_t, size_t, FILE*);
void perror(const char*), rewind(FILE*), setbuf(FILE*, char*);
__C_END
#ifdef __cplusplus
namespace std { using ::FILE; using ::printf; using ::fprintf; using ::puts; using ::fflush; }
#endif
