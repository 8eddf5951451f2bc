/* Times exposure, CLAHE, video and scopes on 4K frames, or the works on pictures, and prints CSV. A software
 * driver gets small pictures. */
#include "frames.h"

#include "common/report.h"
#include "read/read.h"

#include <stdlib.h>
#include <string.h>

static bool open_frames(struct frames *frames)
{
    vkhist_context *best = NULL;
    if (!library_ok(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_VULKAN), &best)) ||
        !harness_open(&frames->harness, best, NULL) ||
        !library_ok(vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_REFERENCE), &frames->cpu)))
        return false;
    const vkhist_facts facts = frames->harness.facts;
    if (facts.max_workgroup_size < 256)
        return FAILED("%s cannot run the engine shader's workgroups of 256", facts.name);
    frames->shrink = facts.kind == VKHIST_DEVICE_SOFTWARE ? 30 : 1;
    frames->width = 3840 / frames->shrink;
    frames->height = 2160 / frames->shrink;
    frames->rgba = calloc((size_t)frames->width * frames->height, 4);
    fprintf(stderr, "%s, driver %s; frames of %ux%u\n", facts.name, facts.driver, (unsigned)frames->width,
            (unsigned)frames->height);
    return frames->rgba || FAILED("out of memory");
}

int main(int argc, char **argv)
{
    regex_t only;
    const bool of_pictures = argc > 2 && strcmp(argv[1], "--pictures") == 0;
    argc -= of_pictures ? 2 : 0;
    argv += of_pictures ? 2 : 0;
    if (argc > 2 || regcomp(&only, of_pictures ? argv[0] : ".", REG_EXTENDED | REG_NOSUB) != 0) {
        fputs("usage: time_frames [--pictures REGEX] [PHOTO]\n", stderr);
        return 2;
    }
    struct source photo = {0};
    struct frames frames = {.photo = argc == 2 ? &photo : NULL};
    bool good =
        (!frames.photo || (source_open(&photo, argv[1], &(struct read_as){.type_flag = "a picture"}) &&
                           ((photo.is_picture && photo.type == VKHIST_U8 && photo.channels >= 3) ||
                            FAILED("%s: is not an 8-bit colour picture", argv[1])) &&
                           source_read_all(&photo))) &&
        open_frames(&frames);
    if (good)
        puts("work,content,runner,us,spread");
    for (; good && frames.content < (frames.photo ? CONTENTS : PHOTO); frames.content++) {
        fill_frame(&frames);
        good = of_pictures ? time_pictures(&frames, &only)
                           : time_exposure(&frames) && time_clahe(&frames) && time_video(&frames) &&
                                 time_scopes(&frames);
    }
    regfree(&only);
    free(frames.rgba);
    vkhist_destroy(frames.cpu);
    harness_close(&frames.harness);
    source_close(&photo);
    return !good;
}
