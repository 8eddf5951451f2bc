private_include = include_directories('.', '../shaders')

library_arguments = ['-DVKHIST_VERSION="@0@"'.format(meson.project_version())]
if get_option('default_library') != 'static'
  library_arguments += '-DVKHIST_BUILDING_SHARED'
endif
library_dependencies = [vulkan_headers, math, threads, dl]

portable_sources = files(
  'api/blocking.c', 'api/context.c', 'api/names.c', 'api/operations.c', 'api/plans.c', 'api/read.c',
  'api/recording.c', 'api/results.c', 'api/sized.c', 'api/tune.c',
  'axis/axis.c', 'axis/colour.c', 'axis/edges.c', 'axis/ends.c', 'axis/formats.c', 'axis/fractions.c',
  'axis/image.c', 'axis/line.c', 'axis/operation.c', 'axis/problem.c', 'axis/ruler.c', 'axis/settings.c',
  'axis/shape.c', 'axis/table.c', 'axis/types.c', 'axis/view.c',
  'base/lock.c', 'base/pages.c', 'base/status.c', 'base/twofold.c', 'base/wide.c',
  'cpu/binner.c', 'cpu/clahe.c', 'cpu/colours.c', 'cpu/correct.c', 'cpu/reference.c', 'cpu/survey.c',
  'cpu/tables.c', 'cpu/values.c',
  'device/borrow.c', 'device/buffer.c', 'device/device.c', 'device/facts.c', 'device/host_memory.c',
  'device/instance.c', 'device/loader.c', 'device/modules.c', 'device/pick.c', 'device/pipelines.c',
  'device/prune.c', 'device/result.c',
  'host/chunk.c', 'host/copy.c', 'host/correct.c', 'host/deliver.c', 'host/inputs.c', 'host/staging.c',
  'host/stream.c',
  'policy/grids.c', 'policy/layout.c', 'policy/policy.c', 'policy/profile.c', 'policy/queues.c',
  'policy/submissions.c', 'policy/tone.c', 'policy/tuning.c', 'policy/variants.c', 'policy/weights.c',
  'record/binding.c', 'record/buffers.c', 'record/dispatch.c', 'record/pieces.c', 'record/plan.c',
  'record/record.c', 'record/schedule.c', 'record/tone.c',
  'results/arrays.c', 'results/exposure.c', 'results/moments.c', 'results/otsu.c', 'results/quantiles.c',
  'tune/patterns.c', 'tune/search.c', 'tune/stopwatch.c',
)
# The tests put their own in place of these, to watch the library and to make it fail.
system_sources = files('base/heap.c', 'device/library.c')

libvkhist = library('vkhist',
  portable_sources,
  system_sources,
  kernels_source,
  c_args: library_arguments,
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

vkhist_dep = declare_dependency(link_with: libvkhist, include_directories: public_include)
meson.override_dependency('vkhist', vkhist_dep)
