/* Where a default context sends a blocking call: to its device, or to the CPU. */
#pragma once

#include "desc/geometry.h"

/* Whether the device takes the problem, and is sure to give the CPU's bits. */
bool vkhist_may_route(const vkhist_facts *facts, const struct problem *problem,
                      const struct geometry *geometry);

/* The nanoseconds that a call should take, with so many threads on the host. */
double vkhist_cpu_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads);
double vkhist_device_time(const struct problem *problem, const struct geometry *geometry, uint32_t threads);

/* No fact tells how fast the bus is, or how busy the device. So a context keeps its slowness: the time that
 * it has taken over the time that it should. These give the next one: after a call on the device, and after
 * one that its slowness kept from it. */
double vkhist_slowness_after(double slowness, double measured);
double vkhist_slowness_faded(double slowness);
