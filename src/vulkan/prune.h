/* Takes out of a SPIR-V module the calls that its specialization constants make unreachable.
 *
 * Mesa's drivers inline every call before they drop dead branches. With all its calls, a kernel that reads
 * pixels takes AMD's compiler about ten times as long. No branch is touched, so the module stays valid. */
#pragma once

#include "vkhist.h"

/* For the library's own modules, as glslang writes them. `constants` has a value for each ID in use; 0 keeps
 * the shader's default. Lowers `*words`. */
vkhist_status vkhist_prune(uint32_t *code, size_t *words, const uint32_t *constants);
