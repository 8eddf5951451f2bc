/* A joint histogram as heat maps in SVG: one for each pair of channels, summed over the others. */
#ifndef TOOLS_WRITE_HEAT_H
#define TOOLS_WRITE_HEAT_H

#include "write/histograms.h"

#define HEAT_SIZE 384

/* Draws a square of HEAT_SIZE at the origin, with channel `across` to the right and `up` upwards.
 * Returns the height that the darkest colour stands for. */
double write_heat_map(FILE *to, const struct histograms *result, const struct histogram *histogram,
                      uint32_t across, uint32_t up);

#endif
