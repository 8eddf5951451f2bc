/* Fills the library's structs from dicts whose keys are the names of their fields. */
#pragma once

#include <Python.h>

#include <vkhist.h>

#include <stdbool.h>

#define MAX_VIEWS 16

/* The arguments of one call. Zeroed, it has every default. */
struct arguments {
    vkhist_desc desc;
    vkhist_arrays arrays;
    vkhist_metering metering;
    vkhist_correction correction;
    vkhist_axis axes[VKHIST_MAX_CHANNELS];
    void *output;
    size_t output_size;
    /* Of the arrays that those point into, which cannot be resized or freed meanwhile. */
    Py_buffer views[MAX_VIEWS];
    size_t view_count;
};

/* A key is such as "desc.bins", or "output". A value of None is left out. An array gives its size too. On
 * failure it sets an exception. Release the arguments in either case. */
bool read_arguments(PyObject *fields, struct arguments *arguments);
void release_arguments(struct arguments *arguments);
