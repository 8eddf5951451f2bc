/* Creates or imports a device, and destroys it. */
#pragma once

#include "vulkan/device.h"

/* Each sets `*device` whether or not it succeeds; destroy it either way. It has its vendor's tuning. */
vkhist_status vkhist_device_create(const vkhist_options *options, struct device **device);
vkhist_status vkhist_device_import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                                   struct device **device);

void vkhist_device_destroy(struct device *device);
