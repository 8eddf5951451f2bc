/* A device's pipelines: built when first asked for, and kept. They all have one layout. */
#ifndef VKHIST_DEVICE_PIPELINES_H
#define VKHIST_DEVICE_PIPELINES_H

#include "device/device.h"
#include "policy/policy.h"

vkhist_status vkhist_pipelines_begin(struct device *device);
void vkhist_pipelines_end(struct device *device);

/* Safe to call from several threads. */
vkhist_status vkhist_pipeline_get(struct device *device, const struct variant *variant, VkPipeline *pipeline);

#endif
