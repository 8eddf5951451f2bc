/* The public calls that find devices, and that make and free contexts. */
#include "api/context.h"

#include "api/arguments.h"
#include "api/float_mode.h"
#include "base/heap.h"
#include "base/status.h"
#include "desc/flags.h"
#include "policy/cpu.h"
#include "policy/submissions.h"
#include "tune/profile.h"
#include "vulkan/open.h"

static const vkhist_facts cpu_facts = {
    .struct_size = sizeof(vkhist_facts), .kind = VKHIST_DEVICE_CPU, .name = "cpu"};

static vkhist_status check_cap(const char *name, uint32_t cap, uint32_t lowest)
{
    if (cap != 0 && cap < lowest)
        return INVALID("options.%s is %" PRIu32 "; it must be at least %" PRIu32, name, cap, lowest);
    return SUCCESS;
}

static vkhist_status read_options(const vkhist_options *options, vkhist_options *own)
{
    if (options)
        TRY(CHECK_STRUCT(options));
    *own = options ? *options : (vkhist_options){0};
    if ((unsigned)own->pick > VKHIST_PICK_REFERENCE)
        return INVALID("options.pick is %d; it must be a vkhist_pick", (int)own->pick);
    if ((own->pick == VKHIST_PICK_NAME) != (own->name != NULL))
        return INVALID("options.name and VKHIST_PICK_NAME in options.pick need each other");
    if (own->pick != VKHIST_PICK_INDEX && own->index != 0)
        return INVALID("options.index needs VKHIST_PICK_INDEX in options.pick");
    TRY(vkhist_flags_check(own->flags, FLAGS_OF_OPTIONS, "options"));
    if (!own->profile && own->profile_size != 0)
        return INVALID("options.profile_size is set, but options.profile is NULL");
    if (own->chunk_size == 0)
        own->chunk_size = DEFAULT_CHUNK_SIZE;
    if (own->chunk_size < 64 || own->chunk_size > UINT64_C(1) << 27)
        return INVALID("options.chunk_size is %" PRIu64 "; it must be from 64 to 2^27", own->chunk_size);
    own->max_threads = own->max_threads ? min_u32(own->max_threads, MAX_THREADS)
                                        : min_u32(vkhist_processor_count(), DEFAULT_MAX_THREADS);
    TRY(check_cap("max_workgroup_size", own->max_workgroup_size, 128));
    TRY(check_cap("max_shared_size", own->max_shared_size, 16384));
    return check_cap("max_buffer_range", own->max_buffer_range, 4096);
}

/* Takes over `device`, which was opened with the result `opened`. */
static vkhist_status wrap(struct device *device, vkhist_status opened, const vkhist_options *options,
                          vkhist_context **context)
{
    if (opened.code == VKHIST_OK && options->profile)
        opened =
            vkhist_profile_read(options->profile, options->profile_size, device ? &device->facts : &cpu_facts,
                                device ? &device->tuning : &(struct tuning){0});
    *context = opened.code == VKHIST_OK ? vkhist_allocate(allocator_of(device), sizeof **context) : NULL;
    if (!*context) {
        vkhist_device_destroy(device);
        return opened.code == VKHIST_OK ? NO_HOST_MEMORY("the context") : opened;
    }
    vkhist_context *self = *context;
    self->device = device;
    self->is_reference = options->pick == VKHIST_PICK_REFERENCE;
    self->routes = device && device->instance.library && options->pick == VKHIST_PICK_BEST;
    self->cpu.pool.size = options->max_threads;
    self->cpu.keeps_nothing = allocator_of(device) != NULL;
    self->staging.device = device;
    self->staging.pool = &self->cpu.pool;
    self->staging.chunk_size = options->chunk_size;
    self->staging.turn_lock = LOCK_INITIALIZER;
    self->warm_up.staging = &self->staging;
    self->warm_up.start_lock = LOCK_INITIALIZER;
    atomic_set(&self->slowness, (long)bits_of(1));
    return SUCCESS;
}

struct opening {
    const vkhist_options *options;
    struct device *device;
    vkhist_status status;
};

static void open_device(void *data)
{
    struct opening *opening = data;
    opening->status = vkhist_device_create(opening->options, &opening->device);
}

/* NVIDIA's driver leaves a destructor with the thread that makes an instance. If another thread then has the
 * driver unloaded, the first crashes when it ends. So a device is opened on a thread that ends at once. */
static void open_apart(struct opening *opening)
{
    struct thread thread = {.run = open_device, .data = opening};
    if (vkhist_thread_start(&thread))
        vkhist_thread_join(&thread);
    else
        open_device(opening);
}

static vkhist_status create_context(const vkhist_options *options, vkhist_context **context)
{
    REQUIRE_POINTER(context);
    *context = NULL;
    vkhist_options own;
    TRY(read_options(options, &own));
    struct opening opening = {&own, NULL, SUCCESS};
    if (own.pick != VKHIST_PICK_CPU && own.pick != VKHIST_PICK_REFERENCE)
        open_apart(&opening);
    if (opening.status.code != VKHIST_OK && own.pick == VKHIST_PICK_BEST) {
        vkhist_device_destroy(opening.device);
        return wrap(NULL, SUCCESS, &own, context);
    }
    return wrap(opening.device, opening.status, &own, context);
}

vkhist_status vkhist_create(const vkhist_options *options, vkhist_context **context)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, create_context(options, context));
}

static vkhist_status import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                            vkhist_context **context)
{
    REQUIRE_POINTER(context);
    *context = NULL;
    TRY(CHECK_STRUCT(vulkan));
    if (!vulkan->get_instance_proc_addr || !vulkan->instance || !vulkan->physical_device || !vulkan->device)
        return INVALID("vulkan.%s is null", !vulkan->get_instance_proc_addr ? "get_instance_proc_addr"
                                            : !vulkan->instance             ? "instance"
                                            : !vulkan->physical_device      ? "physical_device"
                                                                            : "device");
    TRY(vkhist_flags_check(vulkan->flags, FLAGS_OF_VULKAN, "vulkan"));
    if (vulkan->allocator && (!vulkan->allocator->pfnAllocation || !vulkan->allocator->pfnReallocation ||
                              !vulkan->allocator->pfnFree))
        return INVALID("vulkan.allocator lacks pfnAllocation, pfnReallocation or pfnFree");
    vkhist_options own;
    TRY(read_options(options, &own));
    if (own.pick != VKHIST_PICK_BEST)
        return INVALID("options.pick is %d; it must be 0 for an imported device", (int)own.pick);
    struct device *device = NULL;
    vkhist_status opened = vkhist_device_import(vulkan, &own, &device);
    return wrap(device, opened, &own, context);
}

vkhist_status vkhist_import(const vkhist_vulkan *vulkan, const vkhist_options *options,
                            vkhist_context **context)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, import(vulkan, options, context));
}

/* A context on the CPU takes no lock, which in a forked child might be held for ever. */
void vkhist_trim(vkhist_context *context)
{
    if (!context)
        return;
    const fenv_t callers = enter_default_mode();
    if (context->device) {
        vkhist_warm_up_join(&context->warm_up);
        vkhist_lock_take(&context->staging.turn_lock);
        vkhist_cache_clear(&context->staging.plans);
        vkhist_staging_release_buffers(&context->staging);
        vkhist_lock_release(&context->staging.turn_lock);
    }
    vkhist_cache_clear(&context->cpu.recipes);
    fesetenv(&callers);
}

void vkhist_destroy(vkhist_context *context)
{
    if (!context)
        return;
    const fenv_t callers = enter_default_mode();
    vkhist_trim(context);
    vkhist_pool_destroy(&context->cpu.pool);
    vkhist_staging_destroy(&context->staging);
    vkhist_lock_destroy(&context->staging.turn_lock);
    vkhist_lock_destroy(&context->warm_up.start_lock);
    struct device *device = context->device;
    vkhist_free(allocator_of(device), context);
    vkhist_device_destroy(device);
    fesetenv(&callers);
}

vkhist_status vkhist_get_facts(const vkhist_context *context, vkhist_facts *facts)
{
    REQUIRE_POINTER(context);
    TRY(CHECK_STRUCT(facts));
    *facts = context->device ? context->device->facts : cpu_facts;
    return SUCCESS;
}

vkhist_status vkhist_get_vulkan(const vkhist_context *context, vkhist_vulkan *vulkan)
{
    REQUIRE_POINTER(context);
    TRY(CHECK_STRUCT(vulkan));
    const struct device *device = context->device;
    if (!device)
        return UNSUPPORTED("the context is on the CPU, so it has no Vulkan device");
    *vulkan = (vkhist_vulkan){
        .struct_size = sizeof *vulkan,
        .queue_family = device->queue_family,
        .get_instance_proc_addr = device->instance.vk.vkGetInstanceProcAddr,
        .instance = device->instance.handle,
        .physical_device = device->physical,
        .device = device->handle,
        .queue = device->queue,
        .pipeline_cache = device->pipeline_cache,
        .allocator = device->allocator,
        .flags = (has_debug_utils(device) ? VKHIST_DEBUG_UTILS : 0) |
                 (device->facts.import_alignment ? VKHIST_HOST_IMPORT : 0) |
                 (device->facts.rounds_to_even ? VKHIST_FLOAT_CONTROLS : 0),
    };
    return SUCCESS;
}

static vkhist_status list_devices(vkhist_facts *facts, uint32_t capacity, uint32_t *count)
{
    REQUIRE_POINTER(count);
    if (capacity != 0)
        TRY(CHECK_STRUCT(facts));
    struct instance instance = {0};
    struct candidate *candidates = NULL;
    uint32_t found = 0;
    vkhist_status status = vkhist_instance_create(&instance);
    if (status.code == VKHIST_OK)
        status = vkhist_instance_candidates(&instance, &candidates, &found);
    else if (status.code == VKHIST_NO_DEVICE)
        status = SUCCESS;
    *count = status.code == VKHIST_OK ? found : 0;
    for (size_t i = 0; i < *count && i < capacity; i++)
        facts[i] = candidates[i].facts;
    vkhist_heap_free(candidates);
    vkhist_instance_destroy(&instance);
    return status;
}

vkhist_status vkhist_list_devices(vkhist_facts *facts, uint32_t capacity, uint32_t *count)
{
    const fenv_t callers = enter_default_mode();
    return leave_default_mode(&callers, list_devices(facts, capacity, count));
}
