/* What a shared library provides to be timed beside vkhist, through `vkhist bench --peer`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `images` times `pixels` of `channels` samples, into `bins` bins over [0, range) for each image. */
struct peer_work {
    uint32_t sample_size, channels, bins, range;
    bool is_float;
    const double *edges; /* NULL if they are even */
    uint64_t pixels, images;
};

/* Each function returns NULL, or the reason why it failed. */
struct peer {
    const char *name;
    /* Takes the device with this UUID. `samples` is where each input will be, until close. */
    const char *(*open)(const uint8_t uuid[16], void *samples, size_t size);
    /* Uploads the input, and allocates all that `run` needs. */
    const char *(*prepare)(const struct peer_work *work);
    /* Counts twice and times the second, clearing included. `counts` gets a uint32_t count for each bin. */
    const char *(*run)(double *microseconds, void *counts);
    void (*close)(void);
};

/* The library exports a `const struct peer` under this name. */
#define PEER_SYMBOL "vkhist_bench_peer"
