/* OME-TIFF, whose XML says which channel each directory holds. An Image's Pixels give its sizes and their
 * order, and each TiffData in them places a run of directories: of this file, unless a UUID in it names
 * another. */
#include "common/report.h"
#include "read/tiff/tiff.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#define UNPLACED UINT32_MAX
#define MAX_UUID_SIZE 64

struct ome {
    struct tiff *tiff;
    char own_uuid[MAX_UUID_SIZE];
    /* Of the Pixels at hand: planes from one Z, C and T to the next, and in all. */
    uint64_t steps[3], planes, channels;
    uint64_t first_unplaced; /* for Pixels that have no TiffData */
    bool has_data;
    /* Of the TiffData at hand. */
    uint64_t directory, plane, count;
    char uuid[MAX_UUID_SIZE];
    bool is_in_uuid;
};

static bool is_named(const char *element, const char *name)
{
    return strcmp(strchr(element, ':') ? strchr(element, ':') + 1 : element, name) == 0;
}

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes && strcmp(*attributes, name) != 0)
        attributes += 2;
    return *attributes ? attributes[1] : NULL;
}

static uint64_t number(const char **attributes, const char *name, uint64_t otherwise)
{
    return attribute(attributes, name) ? strtoull(attribute(attributes, name), NULL, 10) : otherwise;
}

static void begin_pixels(struct ome *ome, const char **attributes)
{
    /* SizeC counts each sample of an RGB plane. */
    ome->channels = number(attributes, "SizeC", 1) / ome->tiff->pixel.samples;
    ome->channels += ome->channels == 0;
    const uint64_t sizes[] = {number(attributes, "SizeZ", 1), ome->channels, number(attributes, "SizeT", 1)};
    const char *order = attribute(attributes, "DimensionOrder");
    ome->planes = 1;
    ome->has_data = false;
    for (const char *axis = order ? order : ""; *axis; axis++) {
        const size_t index = strcspn("ZCT", (char[]){*axis, 0});
        if (index < COUNT_OF(sizes)) {
            ome->steps[index] = ome->planes;
            ome->planes *= sizes[index];
        }
    }
}

static void on_start(void *user, const char *element, const char **attributes)
{
    struct ome *ome = user;
    ome->is_in_uuid = is_named(element, "UUID");
    if (is_named(element, "OME") && attribute(attributes, "UUID"))
        snprintf(ome->own_uuid, MAX_UUID_SIZE, "%s", attribute(attributes, "UUID"));
    if (is_named(element, "Pixels"))
        begin_pixels(ome, attributes);
    if (is_named(element, "TiffData")) {
        ome->has_data = true;
        ome->uuid[0] = 0;
        ome->directory = number(attributes, "IFD", 0);
        ome->count = number(attributes, "PlaneCount",
                            number(attributes, "NumPlanes", attribute(attributes, "IFD") ? 1 : ome->planes));
        ome->plane = number(attributes, "FirstZ", 0) * ome->steps[0] +
                     number(attributes, "FirstC", 0) * ome->steps[1] +
                     number(attributes, "FirstT", 0) * ome->steps[2];
    }
}

static void on_text(void *user, const char *text, int length)
{
    struct ome *ome = user;
    const size_t used = strlen(ome->uuid);
    if (ome->is_in_uuid)
        snprintf(ome->uuid + used, MAX_UUID_SIZE - used, "%.*s",
                 length < MAX_UUID_SIZE ? length : MAX_UUID_SIZE, text);
}

static void place(struct ome *ome, uint64_t directory, uint64_t plane, uint64_t count)
{
    struct tiff *tiff = ome->tiff;
    for (; count-- > 0 && ome->steps[1] != 0 && directory < tiff->plane_count &&
           tiff->planes[directory].channel == UNPLACED;
         directory++)
        tiff->planes[directory].channel = (uint32_t)(plane++ / ome->steps[1] % ome->channels);
    ome->first_unplaced = directory;
}

static void on_end(void *user, const char *element)
{
    struct ome *ome = user;
    ome->is_in_uuid = false;
    if (is_named(element, "TiffData") && (!ome->uuid[0] || strstr(ome->uuid, ome->own_uuid)))
        place(ome, ome->directory, ome->plane, ome->count);
    if (is_named(element, "Pixels") && !ome->has_data)
        place(ome, ome->first_unplaced, 0, ome->planes);
}

bool ome_find_channels(const struct source *source, struct tiff *tiff, const char *xml)
{
    struct ome ome = {.tiff = tiff};
    /* Some writers say UTF-8 and mean Latin-1, in which any bytes are valid. Only ASCII matters here. */
    XML_Parser parser = XML_ParserCreate("ISO-8859-1");
    if (!parser)
        return FAILED("%s: out of memory", source->input.name);
    for (uint32_t i = 0; i < tiff->plane_count; i++)
        tiff->planes[i].channel = UNPLACED;
    XML_SetUserData(parser, &ome);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    bool found = XML_Parse(parser, xml, (int)strlen(xml), XML_TRUE) == XML_STATUS_OK ||
                 FAILED("%s: its OME-XML is damaged: %s", source->input.name,
                        XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    for (uint32_t i = 0; found && i < tiff->plane_count; i++)
        found = tiff->planes[i].channel != UNPLACED ||
                FAILED("%s: its OME-XML does not say which channel page %u holds", source->input.name,
                       (unsigned)i + 1);
    return found;
}
