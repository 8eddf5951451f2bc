private_include = include_directories('.', '../shaders')

library_arguments = ['-DVKHIST_VERSION="@0@"'.format(meson.project_version())]
if get_option('default_library') != 'static'
  library_arguments += '-DVKHIST_BUILDING_SHARED'
endif
library_dependencies = [vulkan_headers, math, threads, dl]

portable_sources = files(
  'api/arguments.c', 'api/blocking.c', 'api/context.c', 'api/corrections.c', 'api/draw.c', 'api/meter.c', 'api/names.c', 'api/plans.c',
  'api/recorded.c', 'api/recording.c', 'api/results.c', 'api/routing.c', 'api/tune.c',
  'base/bigfloat.c', 'base/bigint.c', 'base/double_double.c', 'base/lock.c', 'base/pages.c', 'base/pool.c',
  'base/status.c',
  'binning/edges.c', 'binning/ends.c', 'binning/fixed_scale.c', 'binning/fractions.c', 'binning/monotone_key.c',
  'binning/table.c',
  'cpu/add.c', 'cpu/apply.c', 'cpu/binner.c', 'cpu/blocks.c', 'cpu/clahe.c', 'cpu/colours.c', 'cpu/correct.c',
  'cpu/count.c', 'cpu/counters.c', 'cpu/deliver.c', 'cpu/draw.c', 'cpu/light.c', 'cpu/luts.c', 'cpu/pairs.c', 'cpu/recipe.c', 'cpu/sums.c', 'cpu/tables.c',
  'cpu/reference/binner.c', 'cpu/reference/clahe.c', 'cpu/reference/colours.c', 'cpu/reference/correct.c',
  'cpu/reference/count.c', 'cpu/reference/lut.c', 'cpu/reference/stats.c', 'cpu/reference/values.c',
  'cpu/reference/layout.c', 'cpu/reference/video.c', 'cpu/reference/window.c',
  'desc/axis.c', 'desc/cache.c', 'desc/check.c', 'desc/colour.c', 'desc/flags.c', 'desc/formats.c', 'desc/geometry.c',
  'desc/image.c', 'desc/layout.c', 'desc/metering.c', 'desc/mosaic.c', 'desc/operation.c', 'desc/scope.c', 'desc/settings.c', 'desc/transfer.c', 'desc/transform.c', 'desc/types.c',
  'desc/video.c', 'desc/view.c', 'desc/window.c',
  'policy/cpu.c', 'policy/features.c', 'policy/grids.c', 'policy/layout.c', 'policy/loaders.c', 'policy/policy.c',
  'policy/queues.c', 'policy/rounds.c', 'policy/routing.c',
  'policy/steps.c', 'policy/strategies.c', 'policy/submissions.c', 'policy/tuning.c', 'policy/weights.c',
  'record/binding.c', 'record/buffers.c', 'record/dispatch.c', 'record/placement.c', 'record/plan.c',
  'record/post.c', 'record/record.c', 'record/schedule.c', 'record/sets.c',
  'results/arrays.c', 'results/exposure.c', 'results/otsu.c', 'results/quantiles.c', 'results/stats.c',
  'staging/chunk.c', 'staging/copy.c', 'staging/correct.c', 'staging/inputs.c', 'staging/kept.c', 'staging/slices.c',
  'staging/staging.c', 'staging/stream.c', 'staging/warm_up.c',
  'tune/patterns.c', 'tune/profile.c', 'tune/search.c', 'tune/timer.c',
  'vulkan/buffer.c', 'vulkan/facts.c', 'vulkan/host_import.c', 'vulkan/host_memory.c', 'vulkan/instance.c',
  'vulkan/loader.c', 'vulkan/modules.c', 'vulkan/open.c', 'vulkan/pick.c', 'vulkan/pipelines.c', 'vulkan/prune.c',
  'vulkan/result.c',
)
# The tests put their own in place of these, to watch the library and to make it fail.
system_sources = files('base/heap.c', 'base/threads.c', 'vulkan/library.c')

libvkhist = library('vkhist',
  portable_sources,
  system_sources,
  kernels_source,
  c_args: library_arguments,
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  # Any 0.x release may change the layout of a struct, so each has its own soname.
  soversion: '@0@.@1@'.format(meson.project_version().split('.')[0], meson.project_version().split('.')[1]),
  install: true,
)

vkhist_dep = declare_dependency(link_with: libvkhist, include_directories: public_include)
meson.override_dependency('vkhist', vkhist_dep)
