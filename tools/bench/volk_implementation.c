/* The tool's own copy of volk, as an app would have one. The library does not use it. */
#define VOLK_IMPLEMENTATION
#include <volk.h>
