/* Video frames for tests: the same codes in memory and as images. */
#pragma once

#include "support/bound.h"

struct video {
    vkhist_desc desc; /* of the frames in memory */
    uint32_t bits, max_code;
    size_t width, height, images;
    size_t chroma_width, chroma_height;
    uint16_t *codes[3];   /* Y', Cb and Cr, each with no gaps */
    unsigned char *bytes; /* as `desc` lays them out, with a pattern in the gaps */
    size_t size;
    size_t starts[3]; /* of the first frame's planes in those */
};

/* With codes of grey, and no bytes yet. Only the pitch and the offsets of `desc` that are set are passed on.
 */
struct video new_video(vkhist_desc desc);
void write_video_bytes(struct video *video);
void free_video(struct video *video);

/* Where a pixel's code is in video.codes[channel]. */
size_t code_index(const struct video *video, int channel, size_t image, size_t x, size_t y);

/* R', G' and B' from 0 to 1, by the standards' equations. They are not clamped. */
void rgb_of(const struct video *video, size_t image, size_t x, size_t y, double rgb[3]);

struct video_images {
    vkhist_desc desc;
    vkhist_buffers buffers;
    struct harness_image planes[3];
};

struct video_images upload_video(const struct harness *harness, const struct video *video);
/* As views of the planes of a multi-planar format, with `formats` for the luma and for pairs. */
struct video_images upload_planes(const struct harness *harness, const struct video *video,
                                  VkFormat video_format, const VkFormat formats[2]);
void destroy_video_images(const struct harness *harness, struct video_images *images);
