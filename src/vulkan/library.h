/* Finds and opens the shared library that has Vulkan: the loader, or on Apple's systems MoltenVK itself. */
#pragma once

#include "vkhist.h"

#include <volk.h>

/* Close `*library` whether or not this succeeds. */
vkhist_status vkhist_library_open(void **library, PFN_vkGetInstanceProcAddr *get);
void vkhist_library_close(void *library);
