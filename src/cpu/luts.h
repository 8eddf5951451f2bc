/* A correction's LUTs on the CPU, to and from the table that a caller keeps: see docs/formats.md. */
#pragma once

#include "cpu/reference/lut.h"

/* Writes every image's table. */
void vkhist_luts_export(const struct problem *problem, const struct luts *luts, unsigned char *tables);

/* Gives every image the one table, and the problem its window. Refuses what no correction could have written.
 */
vkhist_status vkhist_luts_import(struct problem *problem, const unsigned char *table,
                                 const struct luts *luts);
