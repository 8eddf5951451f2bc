/* Takes out of a SPIR-V module what one variant of it does without: the calls that its constants make
 * unreachable, the functions and images that only those used, and all that belongs to a FEATURE_ that it
 * lacks.
 *
 * Mesa's drivers inline every call before they drop dead branches. With all its calls, a kernel that reads
 * pixels takes AMD's compiler about ten times as long. And a device must have whatever a module declares,
 * reached or not. No branch is touched, so the module stays valid. */
#pragma once

#include "policy/variant.h"

/* For the library's own modules, as glslang writes them. Lowers `*words`. */
vkhist_status vkhist_prune(uint32_t *code, size_t *words, const struct variant *variant);
