/* Reads desc.mosaic, a raw sensor's colour filter array. */
#pragma once

#include "desc/problem.h"

/* Once the problem has its one channel: makes an axis of each colour. */
vkhist_status vkhist_mosaic_check(const vkhist_desc *desc, struct problem *problem);

/* Whether it has two rows or more, and none of them has over two colours. That holds for Bayer's, but not for
 * X-Trans. */
bool vkhist_mosaic_has_paired_rows(const struct mosaic *mosaic);

/* For the table: see table_head.mosaic. */
void vkhist_mosaic_write(const struct mosaic *mosaic, uint32_t *words);
