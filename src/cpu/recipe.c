#include "cpu/recipe.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/status.h"
#include "cpu/light.h"

static void destroy_recipe(struct cached *entry)
{
    struct recipe *recipe = (struct recipe *)entry;
    for (size_t i = 0; i < MAX_AXES; i++) {
        vkhist_key_binner_destroy(&recipe->binners[i]);
        vkhist_heap_free(recipe->code_keys[i]);
    }
    vkhist_heap_free(recipe->light);
    vkhist_heap_free(recipe->scratch_memory);
    vkhist_heap_free(recipe);
}

static uint32_t binner_count(const struct problem *problem)
{
    return problem->histograms == 0 ? 0 : binner_index(problem, problem->axes - 1) + 1;
}

static bool build(struct recipe *recipe)
{
    const struct problem *problem = &recipe->cached.problem;
    for (uint32_t i = 0; i < binner_count(problem); i++) {
        if (!vkhist_key_binner_create(&problem->axis[i], problem->type, &recipe->binners[i]))
            return false;
        recipe->cached.size += recipe->binners[i].size;
    }
    const size_t entries = vkhist_light_entries(problem);
    if (entries == 0)
        return true;
    recipe->light = vkhist_heap_zeroed(entries, sizeof *recipe->light);
    recipe->cached.size += entries * sizeof *recipe->light;
    if (recipe->light)
        vkhist_light_write(problem, recipe->light);
    return recipe->light != NULL;
}

vkhist_status vkhist_recipe_take(struct cache *cache, const struct problem *problem, struct recipe **recipe)
{
    *recipe = (struct recipe *)vkhist_cache_take(cache, problem);
    if (*recipe)
        return SUCCESS;
    const size_t size = sizeof **recipe + vkhist_cached_edges_size(problem);
    struct recipe *own = vkhist_heap_zeroed(size, 1);
    if (!own)
        return NO_HOST_MEMORY("the edges");
    own->cached = (struct cached){.size = size, .destroy = destroy_recipe};
    vkhist_cached_set(&own->cached, problem, own->edges);
    if (!build(own)) {
        destroy_recipe(&own->cached);
        return NO_HOST_MEMORY("the edges");
    }
    *recipe = own;
    return SUCCESS;
}

size_t vkhist_code_values(struct type type, uint32_t first, double *values)
{
    union {
        unsigned char bytes[BYTE_CODES];
        uint16_t words[BLOCK_PIXELS];
    } codes;
    const size_t count = type.size == 1 ? BYTE_CODES : BLOCK_PIXELS;
    for (size_t i = 0; i < count; i++) {
        if (type.size == 1)
            codes.bytes[i] = (unsigned char)i;
        else
            codes.words[i] = (uint16_t)(first + i);
    }
    vkhist_read_values(type, (const unsigned char *)&codes, type.size, count, values);
    return count;
}

static vkhist_status add_code_keys(struct recipe *recipe, uint32_t axis)
{
    const struct type type = recipe->cached.problem.type;
    const uint32_t codes = 1U << 8 * type.size;
    uint32_t *keys = recipe->code_keys[axis] = vkhist_heap_zeroed(codes, sizeof *keys);
    if (!keys)
        return NO_HOST_MEMORY("the bins of the codes");
    recipe->cached.size += codes * sizeof *keys;
    for (uint32_t first = 0; first < codes; first += BLOCK_PIXELS) {
        double values[BLOCK_PIXELS];
        vkhist_find_keys(&recipe->binners[axis], values, vkhist_code_values(type, first, values),
                         keys + first);
    }
    return SUCCESS;
}

vkhist_status vkhist_recipe_reserve(struct recipe *recipe, bool has_code_keys, uint64_t scratch_size)
{
    for (uint32_t i = 0; has_code_keys && i < binner_count(&recipe->cached.problem); i++) {
        if (!recipe->code_keys[i])
            TRY(add_code_keys(recipe, i));
    }
    if (scratch_size <= recipe->scratch_size)
        return SUCCESS;
    unsigned char *memory =
        scratch_size < SIZE_MAX / 2 ? vkhist_heap_zeroed((size_t)scratch_size + CACHE_LINE, 1) : NULL;
    if (!memory)
        return NO_HOST_MEMORY("the CPU's counters");
    vkhist_heap_free(recipe->scratch_memory);
    recipe->cached.size += scratch_size - recipe->scratch_size;
    recipe->scratch_memory = memory;
    recipe->scratch = memory + (0 - (uintptr_t)memory) % CACHE_LINE;
    recipe->scratch_size = scratch_size;
    return SUCCESS;
}
