/* vkhist._core: the library's blocking calls as they are, without the GIL. _core.pyi describes each. */
#include "fields.h"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

#define CAPSULE "vkhist.context"

/* A call holds a reference to its capsule, so no thread can destroy a context that another is using. */
struct handle {
    vkhist_context *context;
    vkhist_facts facts;
    long process;
    size_t device_calls; /* that are running; the GIL guards it */
};

static PyObject *raise_status(vkhist_status status)
{
    return PyErr_Format(status.code == VKHIST_INVALID         ? PyExc_ValueError
                        : status.code == VKHIST_OUT_OF_MEMORY ? PyExc_MemoryError
                                                              : PyExc_RuntimeError,
                        "%s", status.message);
}

/* A forked child must leave its parent's Vulkan device alone. */
static void destroy_handle(struct handle *handle)
{
    if (handle->process == getpid() || handle->facts.kind == VKHIST_DEVICE_CPU)
        vkhist_destroy(handle->context);
    PyMem_Free(handle);
}

static void destroy_capsule(PyObject *capsule)
{
    destroy_handle(PyCapsule_GetPointer(capsule, CAPSULE));
}

static PyObject *create(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    vkhist_options options = {0};
    int pick = 0;
    if (!PyArg_ParseTuple(tuple, "izI", &pick, &options.name, &options.max_threads))
        return NULL;
    options.pick = (vkhist_pick)pick;
    struct handle *handle = PyMem_Calloc(1, sizeof *handle);
    if (!handle)
        return PyErr_NoMemory();
    handle->process = getpid();
    PyThreadState *thread = PyEval_SaveThread();
    vkhist_status status = vkhist_create(&options, &handle->context);
    PyEval_RestoreThread(thread);
    if (status.code == VKHIST_OK)
        status = vkhist_get_facts(handle->context, &handle->facts);
    PyObject *capsule =
        status.code == VKHIST_OK ? PyCapsule_New(handle, CAPSULE, destroy_capsule) : raise_status(status);
    if (!capsule)
        destroy_handle(handle);
    return capsule;
}

static PyObject *device_name(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    const struct handle *handle = PyCapsule_GetPointer(capsule, CAPSULE);
    return handle ? PyUnicode_FromFormat("%s", handle->facts.name) : NULL;
}

static PyObject *leave_device(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    struct handle *handle = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!handle || handle->facts.kind == VKHIST_DEVICE_CPU)
        return handle ? Py_NewRef(Py_None) : NULL;
    vkhist_context *on_cpu = NULL;
    const vkhist_status status = vkhist_create(VKHIST_OPTIONS(.pick = VKHIST_PICK_CPU), &on_cpu);
    if (status.code != VKHIST_OK)
        return raise_status(status);
    vkhist_context *on_device = handle->context;
    handle->context = on_cpu;
    vkhist_get_facts(on_cpu, &handle->facts);
    while (handle->device_calls != 0)
        PyEval_RestoreThread(PyEval_SaveThread());
    vkhist_destroy(on_device);
    Py_RETURN_NONE;
}

typedef vkhist_status blocking_call(vkhist_context *context, const struct arguments *given,
                                    vkhist_info *info);

/* Returns false with an exception. */
static bool call(blocking_call *function, PyObject *tuple, vkhist_info *info)
{
    PyObject *capsule = NULL;
    PyObject *fields = NULL;
    if (!PyArg_ParseTuple(tuple, "OO!", &capsule, &PyDict_Type, &fields))
        return false;
    struct handle *handle = PyCapsule_GetPointer(capsule, CAPSULE);
    struct arguments arguments = {0};
    if (handle && read_arguments(fields, &arguments)) {
        vkhist_context *context = handle->context;
        const bool has_device = handle->facts.kind != VKHIST_DEVICE_CPU;
        handle->device_calls += has_device;
        PyThreadState *thread = PyEval_SaveThread();
        const vkhist_status status = function(context, &arguments, info);
        PyEval_RestoreThread(thread);
        handle->device_calls -= has_device;
        if (status.code != VKHIST_OK)
            raise_status(status);
    }
    release_arguments(&arguments);
    return !PyErr_Occurred();
}

static vkhist_status get_info(vkhist_context *context, const struct arguments *given, vkhist_info *info)
{
    return vkhist_get_info(context, &given->desc, info);
}

static vkhist_status run_operation(vkhist_context *context, const struct arguments *given,
                                   vkhist_info *Py_UNUSED(info))
{
    if (given->desc.operation == VKHIST_COUNT_ONLY)
        return vkhist_count(context, &given->desc, &given->arrays);
    if (given->desc.operation == VKHIST_EXPOSURE)
        return vkhist_meter(context, &given->desc, &given->arrays, &given->metering,
                            given->output_size == sizeof(vkhist_exposure) ? given->output : NULL);
    return vkhist_correct(context, &given->desc, &given->arrays, &given->correction, given->output,
                          given->output_size);
}

static vkhist_status run_extremes(vkhist_context *context, const struct arguments *given,
                                  vkhist_info *Py_UNUSED(info))
{
    return vkhist_find_extremes(context, &given->desc, &given->arrays);
}

static vkhist_status get_edges(vkhist_context *Py_UNUSED(context), const struct arguments *given,
                               vkhist_info *Py_UNUSED(info))
{
    const vkhist_axis axis = {.bins = given->desc.bins, .lo = given->desc.lo, .hi = given->desc.hi};
    return vkhist_get_edges(&axis, given->output, given->output_size);
}

static PyObject *channels_and_bins(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    vkhist_info info = {0};
    return call(get_info, tuple, &info) ? Py_BuildValue("II", info.channels, info.bins) : NULL;
}

static PyObject *run(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    return call(run_operation, tuple, NULL) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *find_extremes(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    return call(run_extremes, tuple, NULL) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *write_edges(PyObject *Py_UNUSED(module), PyObject *tuple)
{
    return call(get_edges, tuple, NULL) ? Py_NewRef(Py_None) : NULL;
}

/* clang-format off */
#define CONSTANT(name) {#name, VKHIST_##name}
static const struct {
    const char *name;
    unsigned long value;
} constants[] = {
    CONSTANT(MAX_BINS), CONSTANT(MAX_CHANNELS),
    CONSTANT(PICK_BEST), CONSTANT(PICK_VULKAN), CONSTANT(PICK_NAME), CONSTANT(PICK_CPU),
    CONSTANT(U8), CONSTANT(U16), CONSTANT(U32), CONSTANT(S8), CONSTANT(S16), CONSTANT(S32), CONSTANT(F16),
    CONSTANT(F32), CONSTANT(F64),
    CONSTANT(WEIGHTS_U8), CONSTANT(WEIGHTS_U16), CONSTANT(WEIGHTS_U32), CONSTANT(WEIGHTS_F32),
    CONSTANT(WEIGHTS_F64),
    CONSTANT(CLOSED), CONSTANT(CLAMP), CONSTANT(AUTO_RANGE), CONSTANT(JOINT), CONSTANT(MASKED),
    CONSTANT(STATS_ONLY), CONSTANT(BGR), CONSTANT(BOTTOM_UP), CONSTANT(PER_CHANNEL), CONSTANT(PLANAR),
    CONSTANT(SRGB), CONSTANT(LINEAR_CODES), CONSTANT(PQ), CONSTANT(HLG), CONSTANT(BT2020),
    CONSTANT(LUMA), CONSTANT(MIN_RGB), CONSTANT(MAX_RGB), CONSTANT(RED), CONSTANT(GREEN), CONSTANT(BLUE),
    CONSTANT(EXPOSURE), CONSTANT(EQUALIZE), CONSTANT(LEVELS), CONSTANT(MATCH), CONSTANT(CLAHE),
    CONSTANT(THRESHOLD), CONSTANT(AVERAGE), CONSTANT(CENTRE_WEIGHTED), CONSTANT(SPOT),
};
/* clang-format on */

static PyObject *version(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    return PyUnicode_FromString(vkhist_version());
}

static PyMethodDef functions[] = {
    {"create", create, METH_VARARGS, NULL},
    {"device_name", device_name, METH_O, NULL},
    {"leave_device", leave_device, METH_O, NULL},
    {"channels_and_bins", channels_and_bins, METH_VARARGS, NULL},
    {"run", run, METH_VARARGS, NULL},
    {"find_extremes", find_extremes, METH_VARARGS, NULL},
    {"write_edges", write_edges, METH_VARARGS, NULL},
    {"version", version, METH_NOARGS, NULL},
    {0},
};

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "vkhist._core", .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    for (size_t i = 0; module && i < Py_ARRAY_LENGTH(constants); i++) {
        PyObject *value = PyLong_FromUnsignedLong(constants[i].value);
        if (PyModule_AddObjectRef(module, constants[i].name, value) != 0)
            Py_CLEAR(module);
        Py_XDECREF(value);
    }
    return module;
}
