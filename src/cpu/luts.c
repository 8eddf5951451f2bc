#include "cpu/luts.h"

#include "base/status.h"
#include "policy/layout.h"

#include <string.h>

void vkhist_luts_export(const struct problem *problem, const struct luts *luts, unsigned char *tables)
{
    const size_t bins = problem->bins;
    const size_t size = (size_t)vkhist_lut_stride(problem) * WORD_SIZE;
    for (size_t lut = 0; lut < problem->cells * cell_luts(problem); lut++, tables += size) {
        memset(tables, 0, size);
        for (size_t i = 0; i < bins; i++)
            memcpy(tables + i * WORD_SIZE, &(uint32_t){luts->entries[lut * bins + i]}, WORD_SIZE);
        memcpy(tables + (bins + LUT_GAIN) * WORD_SIZE, &luts->gains[lut], WORD_SIZE);
        memcpy(tables + (bins + LUT_WINDOW) * WORD_SIZE, &problem->window.params,
               sizeof problem->window.params);
    }
}

vkhist_status vkhist_luts_import(struct problem *problem, const unsigned char *table, const struct luts *luts)
{
    const size_t bins = problem->bins;
    const size_t size = (size_t)vkhist_lut_stride(problem) * WORD_SIZE;
    const uint32_t white = interpolates(problem) ? UINT16_MAX : max_code_of(problem);
    struct window_params *window = &problem->window.params;
    memcpy(window, table + (bins + LUT_WINDOW) * WORD_SIZE, sizeof *window);
    if (has_window(problem) ? !(isfinite(window->origin) && isfinite(window->scale) && window->scale > 0)
                            : window->scale != 0)
        return INVALID("correction.table has %s window, so it is not for pixels of this type",
                       has_window(problem) ? "no" : "a");
    for (size_t lut = 0; lut < problem->cells * cell_luts(problem); lut++) {
        const unsigned char *from = table + lut % image_luts(problem) * size;
        for (size_t i = 0; i < bins; i++) {
            uint32_t level = 0;
            memcpy(&level, from + i * WORD_SIZE, WORD_SIZE);
            if (level > white)
                return INVALID("correction.table has a level of %" PRIu32 "; the highest is %" PRIu32, level,
                               white);
            luts->entries[lut * bins + i] = (uint16_t)level;
        }
        memcpy(&luts->gains[lut], from + (bins + LUT_GAIN) * WORD_SIZE, WORD_SIZE);
    }
    return SUCCESS;
}
