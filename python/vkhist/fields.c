#include "fields.h"

#include <stddef.h>
#include <string.h>

enum kind {
    WORD, /* uint32_t, or an enum */
    LONG_WORD,
    FLOAT,
    DOUBLE,
    INPUT,  /* a pointer, and after it a size_t */
    OUTPUT, /* likewise */
    RANGES,
    SELECTION, /* bytes */
    EDGES,     /* a list with an array of doubles for each axis */
};

/* clang-format off */
#define FIELD(kind, member) {#member, offsetof(struct arguments, member), kind}
static const struct field {
    const char *name;
    size_t offset;
    enum kind kind;
} known_fields[] = {
    FIELD(WORD, desc.type), FIELD(LONG_WORD, desc.width), FIELD(LONG_WORD, desc.height),
    FIELD(LONG_WORD, desc.pitch), FIELD(WORD, desc.flags), FIELD(EDGES, desc.axes), FIELD(WORD, desc.bins),
    FIELD(DOUBLE, desc.lo), FIELD(DOUBLE, desc.hi), FIELD(WORD, desc.channels), FIELD(WORD, desc.weights),
    FIELD(LONG_WORD, desc.weights_pitch), FIELD(LONG_WORD, desc.mask_pitch), FIELD(SELECTION, desc.select),
    FIELD(WORD, desc.tile_columns), FIELD(WORD, desc.tile_rows), FIELD(WORD, desc.operation),
    FIELD(WORD, desc.bits), FIELD(WORD, desc.luma),
    FIELD(WORD, desc.layout), FIELD(LONG_WORD, desc.plane_pitch),
    FIELD(INPUT, arrays.samples), FIELD(INPUT, arrays.mask), FIELD(INPUT, arrays.weights),
    FIELD(OUTPUT, arrays.counts), FIELD(OUTPUT, arrays.sums), FIELD(OUTPUT, arrays.stats),
    FIELD(RANGES, arrays.ranges), FIELD(OUTPUT, output),
    FIELD(FLOAT, metering.seconds), FIELD(FLOAT, metering.low), FIELD(FLOAT, metering.high),
    FIELD(FLOAT, metering.compensation), FIELD(WORD, metering.pattern),
    FIELD(DOUBLE, correction.shadows), FIELD(DOUBLE, correction.highlights), FIELD(DOUBLE, correction.clip),
    FIELD(INPUT, correction.target),
};
/* clang-format on */

static bool refuse(PyObject *exception, const struct field *field, const char *reason)
{
    PyErr_Format(exception, "%s %s", field->name, reason);
    return false;
}

static bool read_integer(const struct field *field, PyObject *value, void *place)
{
    PyObject *integer = PyNumber_Index(value);
    if (!integer)
        return refuse(PyExc_TypeError, field, "must be an integer");
    const uint64_t number = PyLong_AsUnsignedLongLong(integer);
    Py_DECREF(integer);
    if (PyErr_Occurred() || (field->kind == WORD && number > UINT32_MAX))
        return refuse(PyExc_ValueError, field, "is negative, or too large");
    if (field->kind == WORD)
        memcpy(place, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    else
        memcpy(place, &number, sizeof number);
    return true;
}

static bool read_real(const struct field *field, PyObject *value, void *place)
{
    const double number = PyFloat_AsDouble(value);
    if (PyErr_Occurred())
        return refuse(PyExc_TypeError, field, "must be a number");
    if (field->kind == FLOAT)
        *(float *)place = (float)number;
    else
        *(double *)place = number;
    return true;
}

struct span {
    void *start;
    size_t size;
};

/* From the array's first element to the end of its last. The library reads nothing outside that. */
static bool read_span(const struct field *field, PyObject *array, struct arguments *arguments,
                      struct span *span)
{
    if (arguments->view_count == MAX_VIEWS)
        return refuse(PyExc_ValueError, field, "is one array too many");
    Py_buffer *view = &arguments->views[arguments->view_count];
    const int needs = field->kind == INPUT   ? PyBUF_STRIDES
                      : field->kind == EDGES ? PyBUF_SIMPLE
                                             : PyBUF_WRITABLE;
    if (PyObject_GetBuffer(array, view, needs) != 0)
        return false;
    arguments->view_count++;
    Py_ssize_t size = view->len;
    if (view->strides && size != 0) {
        size = view->itemsize;
        for (int i = 0; i < view->ndim; i++) {
            if (view->shape[i] > 1 && view->strides[i] < 0)
                return refuse(PyExc_ValueError, field, "runs backwards");
            size += (view->shape[i] - 1) * view->strides[i];
        }
    }
    *span = (struct span){view->buf, (size_t)size};
    return true;
}

static bool read_array(const struct field *field, PyObject *array, struct arguments *arguments, void *place)
{
    struct span span;
    if (!read_span(field, array, arguments, &span))
        return false;
    if (field->kind == RANGES && span.size < sizeof(vkhist_range[VKHIST_MAX_CHANNELS]))
        return refuse(PyExc_ValueError, field, "is too short");
    memcpy(place, &span, field->kind == RANGES ? sizeof span.start : sizeof span);
    return true;
}

static bool read_selection(const struct field *field, PyObject *bytes, vkhist_desc *desc)
{
    if (!PyBytes_Check(bytes) || PyBytes_Size(bytes) > VKHIST_MAX_CHANNELS)
        return refuse(PyExc_ValueError, field, "must have 4 channels at most");
    desc->selected = (uint32_t)PyBytes_Size(bytes);
    memcpy(desc->select, PyBytes_AsString(bytes), desc->selected);
    return true;
}

/* The edges of one axis are those of every channel. */
static bool read_edges(const struct field *field, PyObject *list, struct arguments *arguments)
{
    if (!PyList_Check(list) || PyList_Size(list) > VKHIST_MAX_CHANNELS)
        return refuse(PyExc_ValueError, field, "must be a list of 4 arrays at most");
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++) {
        struct span span;
        if (!read_span(field, PyList_GetItem(list, i), arguments, &span))
            return false;
        const size_t edges = span.size / sizeof(double);
        if (edges < 2 || edges - 1 > VKHIST_MAX_BINS)
            return refuse(PyExc_ValueError, field, "has too few edges, or too many");
        arguments->axes[i] = (vkhist_axis){.bins = (uint32_t)edges - 1, .edges = span.start};
    }
    if (PyList_Size(list) == 1) {
        arguments->desc.bins = arguments->axes[0].bins;
        arguments->desc.edges = arguments->axes[0].edges;
    } else {
        arguments->desc.axes = arguments->axes;
    }
    return true;
}

static bool read_field(const struct field *field, PyObject *value, struct arguments *arguments)
{
    void *place = (char *)arguments + field->offset;
    switch (field->kind) {
    case WORD:
    case LONG_WORD:
        return read_integer(field, value, place);
    case FLOAT:
    case DOUBLE:
        return read_real(field, value, place);
    case SELECTION:
        return read_selection(field, value, &arguments->desc);
    case EDGES:
        return read_edges(field, value, arguments);
    default:
        return read_array(field, value, arguments, place);
    }
}

static const struct field *field_named(PyObject *key)
{
    const char *name = PyUnicode_AsUTF8(key);
    for (size_t i = 0; name && i < Py_ARRAY_LENGTH(known_fields); i++) {
        if (strcmp(name, known_fields[i].name) == 0)
            return &known_fields[i];
    }
    PyErr_SetObject(PyExc_KeyError, key);
    return NULL;
}

bool read_arguments(PyObject *fields, struct arguments *arguments)
{
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(fields, &at, &key, &value);) {
        const struct field *field = field_named(key);
        if (!field || (value != Py_None && !read_field(field, value, arguments)))
            return false;
    }
    return true;
}

void release_arguments(struct arguments *arguments)
{
    while (arguments->view_count != 0)
        PyBuffer_Release(&arguments->views[--arguments->view_count]);
}
