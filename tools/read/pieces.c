/* Delivers a source's samples, a piece at a time. */
#include "common/report.h"
#include "read/formats.h"
#include "read/read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *hint_of_rows(const struct source *source)
{
    return source->reader == &raw_reader && !source->as.width ? "; raw samples get rows from --width" : "";
}

bool source_crop(struct source *source, vkhist_rect roi)
{
    if (roi.x + roi.width > source->width || roi.y + roi.height > source->height)
        return FAILED("%s: --roi reaches past its %" PRIu64 "x%" PRIu64 " pixels%s", source->input.name,
                      source->width, source->height, hint_of_rows(source));
    source->window = roi.width ? roi : source->window;
    return true;
}

static bool read_pages(struct source *source, uint64_t first, uint64_t count)
{
    struct piece *piece = &source->piece;
    if (piece->samples && piece->first_image == first && piece->images == count)
        return true;
    const vkhist_rect window = source->window;
    if ((double)window.width * (double)window.height * (double)count * (double)source_pixel_size(source) >
        (double)MAX_HELD_SIZE)
        return FAILED("%s: is past the limit of %" PRIu64 " GiB for what must be held at once",
                      source->input.name, MAX_HELD_SIZE >> 30);
    if (count > piece->images || !piece->samples) {
        const size_t pixels = (size_t)(window.width * window.height * count);
        free(piece->samples);
        free(piece->validity);
        piece->samples = calloc(pixels + 1, source_pixel_size(source));
        piece->validity = source->meaning.has_validity ? malloc(pixels + 1) : NULL;
        if (!piece->samples || (source->meaning.has_validity && !piece->validity))
            return FAILED("%s: out of memory for %zu pixels", source->input.name, pixels);
    }
    *piece = (struct piece){piece->samples, piece->validity, window.width, window.height, first, count, 0};
    if (piece->validity)
        memset(piece->validity, 1, piece_pixels(piece));
    for (uint64_t index = first; index < first + count && piece_pixels(piece) != 0; index++) {
        source->page_at_hand = index;
        if (!source->reader->read_page(source, index))
            return false;
    }
    return input_is_intact(&source->input);
}

bool source_next(struct source *source, uint64_t most_pixels, bool *has_piece)
{
    if (source->ycbcr) {
        if (!y4m_read_frame(source, has_piece))
            return false;
        if (!*has_piece)
            return true;
    } else if (comes_in_blocks(source)) {
        if (!array_read_block(source))
            return false;
        *has_piece = source->piece.width != 0;
    } else {
        const uint64_t page = source->window.width * source->window.height;
        const uint64_t first = page == 0 ? source->images : source->delivered / page;
        const uint64_t left = source->images - first;
        *has_piece = left != 0;
        if (left == 0)
            return true;
        /* In Fortran order, each page is spread over the whole file. */
        const uint64_t most = source->layout.fortran_order ? left : most_pixels / page + (most_pixels < page);
        if (!read_pages(source, first, left < most ? left : most))
            return false;
    }
    source->delivered += piece_pixels(&source->piece);
    return true;
}

bool source_read_all(struct source *source)
{
    if (!source->ycbcr)
        return read_pages(source, 0, source->images);
    bool has_first = false;
    bool has_second = false;
    return source_next(source, 1, &has_first) && source_next(source, 1, &has_second) &&
           ((has_first && !has_second) || FAILED("%s: has %s; this takes one", source->input.name,
                                                 has_first ? "several frames" : "no frame"));
}

bool source_rewind(struct source *source)
{
    source->delivered = 0;
    return (!comes_in_blocks(source) && !source->ycbcr) ||
           (input_spool(&source->input, FOR_PASSES) &&
            (input_seek(&source->input, source->layout.start) ||
             FAILED("%s: cannot be read again", source->input.name)));
}
