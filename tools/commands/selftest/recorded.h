/* Runs a check as an engine would: from device memory, in a command buffer of its own. */
#ifndef TOOLS_COMMANDS_SELFTEST_RECORDED_H
#define TOOLS_COMMANDS_SELFTEST_RECORDED_H

#include "commands/selftest/outcome.h"

/* `desc` is that of the blocking call, and the outcome has its inputs. */
vkhist_status run_recorded(const struct harness *harness, vkhist_desc desc, VkFormat format,
                           struct outcome *outcome);

#endif
