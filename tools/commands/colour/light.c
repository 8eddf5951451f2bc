#include "commands/colour/light.h"

#include "common/report.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

/* An ICC profile of sRGB has that curve as a table, or with rounded parameters. */
#define LIKENESS 2e-4

#define RAMP_SIZE 1024

/* lcms2 takes no table of 65536 entries, but every third of them still ends at the last. */
#define MAX_TABLE_SIZE 21846

static cmsToneCurve *srgb_curve(void)
{
    return cmsBuildParametricToneCurve(NULL, 4,
                                       (double[]){2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
}

/* By the numbers of ITU-T H.273. NULL for any that is not here. */
static cmsToneCurve *cicp_curve(uint8_t transfer)
{
    switch (transfer) {
    case 1:
    case 6:
    case 14:
    case 15:
        return cmsBuildParametricToneCurve(NULL, 4,
                                           (double[]){1 / 0.45, 1 / 1.099, 0.099 / 1.099, 1 / 4.5, 0.081});
    case 4:
        return cmsBuildGamma(NULL, 2.2);
    case 5:
        return cmsBuildGamma(NULL, 2.8);
    case 8:
        return cmsBuildGamma(NULL, 1);
    case 13:
        return srgb_curve();
    default:
        return NULL;
    }
}

/* A profile that is made of look-up tables has no curve of its own, so this is the luminance of its greys. */
static cmsToneCurve *curve_of_greys(cmsHPROFILE profile)
{
    const bool is_grey = cmsGetColorSpace(profile) == cmsSigGrayData;
    cmsHPROFILE xyz = cmsCreateXYZProfile();
    cmsHTRANSFORM transform = xyz ? cmsCreateTransform(profile, is_grey ? TYPE_GRAY_FLT : TYPE_RGB_FLT, xyz,
                                                       TYPE_XYZ_FLT, INTENT_RELATIVE_COLORIMETRIC, 0)
                                  : NULL;
    if (xyz)
        cmsCloseProfile(xyz);
    if (!transform)
        return NULL;
    float ramp[RAMP_SIZE];
    for (size_t i = 0; i < RAMP_SIZE; i++) {
        const float grey = (float)i / (RAMP_SIZE - 1);
        float light[3];
        cmsDoTransform(transform, (float[]){grey, grey, grey}, light, 1);
        ramp[i] = light[1];
    }
    cmsDeleteTransform(transform);
    return cmsBuildTabulatedToneCurveFloat(NULL, RAMP_SIZE, ramp);
}

static cmsToneCurve *profile_curve(const struct look *look, uint32_t colour)
{
    static const cmsTagSignature tags[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};
    cmsHPROFILE profile = cmsOpenProfileFromMem(look->profile, (cmsUInt32Number)look->profile_size);
    if (!profile)
        return NULL;
    const cmsToneCurve *tag =
        cmsReadTag(profile, cmsIsTag(profile, cmsSigGrayTRCTag) ? cmsSigGrayTRCTag : tags[colour]);
    cmsToneCurve *curve =
        tag && cmsGetPCS(profile) == cmsSigXYZData ? cmsDupToneCurve(tag) : curve_of_greys(profile);
    cmsCloseProfile(profile);
    return curve;
}

static cmsToneCurve *table_curve(const struct look *look, uint32_t colour)
{
    const size_t step = look->transfer_codes == 65536 ? 3 : 1;
    const uint16_t *table = look->transfer_table + colour * look->transfer_codes;
    if (step == 1)
        return cmsBuildTabulatedToneCurve16(NULL, (cmsUInt32Number)look->transfer_codes, table);
    uint16_t fewer[MAX_TABLE_SIZE];
    for (size_t i = 0; i < MAX_TABLE_SIZE; i++)
        fewer[i] = table[i * step];
    return cmsBuildTabulatedToneCurve16(NULL, MAX_TABLE_SIZE, fewer);
}

/* PNG's specification gives this gAMA and cHRM as the stand-ins for sRGB, and ImageMagick writes only those.
 */
static bool stands_for_srgb(const struct look *look)
{
    static const uint32_t srgb[] = {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000};
    return look->has_srgb || (look->gamma == 45455 && memcmp(look->chromaticities, srgb, sizeof srgb) == 0);
}

static cmsToneCurve *find_curve(const struct options *options, const struct source *source, uint32_t colour)
{
    enum {
        CICP_UNSPECIFIED = 2
    };
    const struct look *look = options->transfer == TRANSFER_DECLARED ? &source->look : &(struct look){0};
    if (look->has_cicp && look->cicp[1] != CICP_UNSPECIFIED)
        return cicp_curve(look->cicp[1]);
    if (look->profile_size != 0)
        return profile_curve(look, source->meaning.colours == 1 ? 1 : colour);
    if (look->gamma != 0 && !stands_for_srgb(look))
        return cmsBuildGamma(NULL, 100000.0 / look->gamma);
    if (look->transfer_table)
        return table_curve(look, colour);
    return options->transfer == TRANSFER_LINEAR || type_is_float(source->type) ? cmsBuildGamma(NULL, 1)
                                                                               : srgb_curve();
}

uint32_t find_hdr(const struct options *options, const struct source *source)
{
    enum {
        CICP_PQ = 16,
        CICP_HLG = 18
    };
    const int declared =
        options->transfer == TRANSFER_DECLARED && source->look.has_cicp ? source->look.cicp[1] : 0;
    return options->transfer == TRANSFER_PQ || declared == CICP_PQ     ? VKHIST_PQ
           : options->transfer == TRANSFER_HLG || declared == CICP_HLG ? VKHIST_HLG
                                                                       : 0;
}

bool light_open(struct light *light, const struct options *options, const struct source *source)
{
    *light = (struct light){.hdr = find_hdr(options, source)};
    if (light->hdr)
        return (source_codes(source) != 0 && source->channels <= VKHIST_MAX_CHANNELS &&
                !source->meaning.zero_is_white) ||
               FAILED("%s: PQ and HLG need up to four channels of 8 to 16 bits, with black at 0",
                      source->input.name);
    *light = (struct light){.is_srgb = true, .is_linear = true};
    for (uint32_t colour = 0; colour < COUNT_OF(light->curves); colour++) {
        light->curves[colour] = find_curve(options, source, colour);
        if (!light->curves[colour])
            return FAILED("%s: %s; give --transfer", source->input.name,
                          source->look.has_cicp ? "its cICP chunk names a transfer curve that is not known"
                                                : "no transfer curve can be read from its ICC profile");
        for (int code = 0; code <= UINT8_MAX; code++) {
            const double value = (double)code / UINT8_MAX;
            const double srgb = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            light->is_srgb = light->is_srgb && fabs(light_of(light, colour, value) - srgb) < LIKENESS;
            light->is_linear = light->is_linear && fabs(light_of(light, colour, value) - value) < LIKENESS;
        }
    }
    return true;
}

void light_close(struct light *light)
{
    for (size_t i = 0; i < COUNT_OF(light->curves); i++) {
        if (light->curves[i])
            cmsFreeToneCurve(light->curves[i]);
    }
    *light = (struct light){0};
}

float light_of(const struct light *light, uint32_t colour, double value)
{
    return isfinite(value) ? cmsEvalToneCurveFloat(light->curves[colour], (float)value) : (float)value;
}
