#include "support/video.h"

#include <stdlib.h>
#include <string.h>

static bool has_pairs(const struct video *video)
{
    return video->desc.ycbcr == VKHIST_NV12 || video->desc.ycbcr == VKHIST_P010;
}

static size_t sample_size(const struct video *video)
{
    return video->desc.ycbcr == VKHIST_P010 || video->desc.type == VKHIST_U16 ? 2 : 1;
}

static int plane_count(const struct video *video)
{
    return video->desc.ycbcr == VKHIST_YUV400 ? 1 : 3;
}

struct video new_video(vkhist_desc desc)
{
    struct video video = {desc, .width = (size_t)desc.width, .height = (size_t)desc.height,
                          .images = desc.images ? (size_t)desc.images : 1};
    video.bits = desc.bits ? desc.bits : desc.ycbcr == VKHIST_P010 ? 10 : 8 * (uint32_t)sample_size(&video);
    video.max_code = (1U << video.bits) - 1;
    video.chroma_width = desc.ycbcr <= VKHIST_YUV422 ? (video.width + 1) / 2 : video.width;
    video.chroma_height = desc.ycbcr <= VKHIST_YUV420 ? (video.height + 1) / 2 : video.height;
    const size_t pixels = video.width * video.height * video.images;
    for (int channel = 0; channel < 3; channel++) {
        video.codes[channel] = allocate(pixels * sizeof(uint16_t));
        for (size_t i = 0; i < pixels; i++)
            video.codes[channel][i] = (uint16_t)(1U << (video.bits - 1));
    }
    return video;
}

size_t code_index(const struct video *video, int channel, size_t image, size_t x, size_t y)
{
    if (channel == 0)
        return (image * video->height + y) * video->width + x;
    return (image * video->chroma_height + (video->desc.ycbcr <= VKHIST_YUV420 ? y / 2 : y)) *
               video->chroma_width +
           (video->desc.ycbcr <= VKHIST_YUV422 ? x / 2 : x);
}

/* `steps` are the bytes to the next sample, row and image. */
static void write_plane(const struct video *video, int channel, const size_t steps[3], unsigned char *to)
{
    const size_t width = channel ? video->chroma_width : video->width;
    const size_t height = channel ? video->chroma_height : video->height;
    for (size_t i = 0; i < width * height * video->images; i++) {
        const uint16_t word =
            (uint16_t)(video->codes[channel][i] << (video->desc.ycbcr == VKHIST_P010 ? 16 - video->bits : 0));
        unsigned char *at =
            to + i % width * steps[0] + i / width % height * steps[1] + i / width / height * steps[2];
        if (sample_size(video) == 1)
            *at = (unsigned char)word;
        else
            memcpy(at, &word, sizeof word);
    }
}

void write_video_bytes(struct video *video)
{
    const vkhist_desc *desc = &video->desc;
    const size_t size = sample_size(video);
    const size_t step = has_pairs(video) ? 2 * size : size;
    const size_t pitch = desc->pitch ? (size_t)desc->pitch : video->width * size;
    const bool is_narrower = !has_pairs(video) && desc->ycbcr != VKHIST_YUV444;
    const size_t chroma_pitch = desc->chroma_pitch ? (size_t)desc->chroma_pitch
                                : desc->pitch      ? pitch / (is_narrower ? 2 : 1)
                                                   : video->chroma_width * step;
    const size_t chroma_size = chroma_pitch * video->chroma_height;
    size_t *starts = video->starts;
    starts[1] = desc->chroma_offsets[0] ? (size_t)desc->chroma_offsets[0] : pitch * video->height;
    starts[2] = desc->chroma_offsets[1] ? (size_t)desc->chroma_offsets[1]
                                        : starts[1] + (has_pairs(video) ? size : chroma_size);
    const size_t last = has_pairs(video) || starts[1] > starts[2] ? starts[1] : starts[2];
    const size_t frame = desc->image_pitch ? (size_t)desc->image_pitch : last + chroma_size;
    video->size = frame * video->images;
    free(video->bytes);
    video->bytes = memset(allocate(video->size), 0x5a, video->size);
    for (int channel = 0; channel < plane_count(video); channel++)
        write_plane(video, channel, (size_t[]){channel ? step : size, channel ? chroma_pitch : pitch, frame},
                    video->bytes + starts[channel]);
}

void free_video(struct video *video)
{
    for (int channel = 0; channel < 3; channel++)
        free(video->codes[channel]);
    free(video->bytes);
}

void rgb_of(const struct video *video, size_t image, size_t x, size_t y, double rgb[3])
{
    static const double weights[][2] = {[VKHIST_BT709] = {0.2126, 0.0722},
                                        [VKHIST_BT601] = {0.299, 0.114},
                                        [VKHIST_BT2020] = {0.2627, 0.0593}};
    const double red = weights[video->desc.luma][0];
    const double blue = weights[video->desc.luma][1];
    const bool is_full = video->desc.flags & VKHIST_FULL_RANGE;
    const double unit = (video->max_code + 1) / 256.0;
    double signals[3];
    for (int i = 0; i < 3; i++) {
        const double code = video->codes[i][code_index(video, i, image, x, y)];
        signals[i] = (code - unit * (i         ? 128
                                     : is_full ? 0
                                               : 16)) /
                     (is_full ? video->max_code : unit * (i ? 224 : 219));
    }
    rgb[0] = signals[0] + 2 * (1 - red) * signals[2];
    rgb[2] = signals[0] + 2 * (1 - blue) * signals[1];
    rgb[1] = (signals[0] - red * rgb[0] - blue * rgb[2]) / (1 - red - blue);
}

struct video_images upload_planes(const struct harness *harness, const struct video *video,
                                  VkFormat video_format, const VkFormat formats[2])
{
    const size_t size = sample_size(video);
    struct video_images images = {.desc = video->desc};
    images.desc.format = formats[0];
    images.desc.type = 0;
    images.desc.pitch = images.desc.image_pitch = images.desc.chroma_pitch = 0;
    images.desc.chroma_offsets[0] = images.desc.chroma_offsets[1] = 0;
    unsigned char *texels = allocate(4 * video->width * video->height * video->images);
    for (int plane = 0; plane < plane_count(video) - has_pairs(video); plane++) {
        const bool is_paired = plane != 0 && has_pairs(video);
        const size_t width = plane ? video->chroma_width : video->width;
        const size_t height = plane ? video->chroma_height : video->height;
        const size_t steps[] = {size << is_paired, width * size << is_paired,
                                height * width * size << is_paired};
        for (int i = 0; i <= is_paired; i++)
            write_plane(video, plane + i, steps, texels + (size_t)i * size);
        images.planes[plane] =
            image_with(harness,
                       (struct harness_image){
                           formats[is_paired], (uint32_t)width, (uint32_t)height, (uint32_t)steps[0],
                           .aspect = video_format ? (uint32_t)VK_IMAGE_ASPECT_PLANE_0_BIT << plane : 0,
                           .video_format = video_format, .layers = (uint32_t)video->desc.images},
                       texels);
    }
    free(texels);
    images.buffers = (vkhist_buffers){.image = images.planes[0].view,
                                      .chroma_images = {images.planes[1].view, images.planes[2].view}};
    return images;
}

struct video_images upload_video(const struct harness *harness, const struct video *video)
{
    static const VkFormat formats[2][2] = {{VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8_UNORM},
                                           {VK_FORMAT_R16_UNORM, VK_FORMAT_R16G16_UNORM}};
    return upload_planes(harness, video, VK_FORMAT_UNDEFINED, formats[sample_size(video) - 1]);
}

void destroy_video_images(const struct harness *harness, struct video_images *images)
{
    for (int plane = 0; plane < 3; plane++)
        harness_image_destroy(harness, &images->planes[plane]);
}
