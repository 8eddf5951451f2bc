/* Compiles volk from its package for the tool and the samples, as an app would. The library needs none. */
#define VOLK_IMPLEMENTATION
#include <volk.h>
