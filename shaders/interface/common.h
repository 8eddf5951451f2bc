/* The headers in this folder are included by both C and GLSL. This one has what they all build on. */
#ifndef VKHIST_INTERFACE_COMMON_H
#define VKHIST_INTERFACE_COMMON_H

#ifdef VULKAN
#define uint32_t uint
#define int32_t int
#define STRUCT
#else
#include <assert.h>
#include <stdint.h>
#define STRUCT struct
#endif

#define WORD_SIZE 4
#define VECTOR_SIZE 16

/* A type of sample or weight is a kind and a size. */
#define KIND_UNSIGNED 0
#define KIND_SIGNED 1
#define KIND_FLOAT 2

#define MAX_AXES 4

/* A histogram's counters are its bins, and then these. */
#define COUNTER_BELOW 0
#define COUNTER_ABOVE 1
#define COUNTER_NAN 2
#define OUTSIDE_COUNTERS 3

#endif
