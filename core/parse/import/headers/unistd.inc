// <unistd.h> and <getopt.h>.
#pragma once
#include <stddef.h>
__C_BEGIN
extern char* optarg;
extern int optind;
struct option { const char* name; int has_arg; int* flag; int val; };
int getopt(int, char* const*, const char*);
int getopt_long(int, char* const*, const char*, const struct option*, int*);
int sleep(unsigned), usleep(unsigned);
__C_END
