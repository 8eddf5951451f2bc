#include "read/source.h"

#include "common/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool source_set_channels(struct source *source, uint64_t channels)
{
    if (channels < 1 || channels > MAX_CHANNELS)
        return FAILED("%s: has %" PRIu64 " channels; the limit is %d", source->input.name, channels,
                      MAX_CHANNELS);
    source->channels = (uint32_t)channels;
    source->names = calloc((size_t)channels, MAX_NAME_SIZE);
    for (uint32_t i = 0; source->names && i < channels; i++)
        snprintf(source->names[i], MAX_NAME_SIZE, channels == 1 ? "value" : "ch%" PRIu32, i);
    return source->names || FAILED("%s: out of memory", source->input.name);
}

void name_channels(struct source *source, const char *names)
{
    for (size_t channel = 0; *names; channel++) {
        const size_t length = strcspn(names, " ");
        snprintf(source->names[channel], MAX_NAME_SIZE, "%.*s", (int)length, names);
        names += length + (names[length] == ' ');
    }
}

bool has_colours(const struct source *source)
{
    return source->meaning.colours != 0 ||
           FAILED("%s: its channels, %s to %s, are not grey or RGB", source->input.name, source->names[0],
                  source->names[source->channels - 1]);
}

void source_close(struct source *source)
{
    if (source->state && source->reader->close)
        source->reader->close(source->state);
    input_close(&source->input);
    free(source->state);
    free(source->names);
    free(source->look.profile);
    free(source->look.transfer_table);
    free(source->palette.colours);
    free(source->piece.samples);
    free(source->piece.validity);
    *source = (struct source){0};
}

size_t piece_values(const struct source *source, uint32_t channel, size_t first, double *values)
{
    const size_t left = piece_pixels(&source->piece) - first;
    const size_t count = left < VALUES_AT_ONCE ? left : VALUES_AT_ONCE;
    if (count != 0)
        read_values(source->type,
                    source->piece.samples +
                        (first * source->channels + channel) * vkhist_type_size(source->type),
                    source->channels, count, values);
    return count;
}

double source_highest(const struct source *source)
{
    const unsigned bits = source->bits                  ? source->bits
                          : source->meaning.packed_bits ? source->meaning.packed_bits
                                                        : types[source->type].bits;
    return type_is_float(source->type) ? 1 : lowest_integer(source->type) + ldexp(1, (int)bits) - 1;
}
