private_include = include_directories('.', '../shaders')

library_arguments = ['-DVKHIST_VERSION="@0@"'.format(meson.project_version())]
if get_option('default_library') != 'static'
  library_arguments += '-DVKHIST_BUILDING_SHARED'
endif
library_dependencies = [vulkan_headers, math, threads, dl]

libvkhist = library('vkhist',
  files(
    'api/context.c', 'api/histogram.c', 'api/names.c', 'api/sized.c',
    'axis/line.c', 'axis/problem.c',
    'base/status.c', 'base/wide.c',
    'cpu/reference.c',
    'device/buffer.c', 'device/device.c', 'device/facts.c', 'device/instance.c', 'device/loader.c',
    'device/pick.c', 'device/pipelines.c', 'device/result.c',
    'host/copy.c', 'host/staging.c', 'host/stream.c',
    'policy/policy.c', 'policy/queues.c', 'policy/tuning.c', 'policy/variants.c',
    'record/binding.c', 'record/buffers.c', 'record/pieces.c', 'record/plan.c', 'record/record.c',
  ),
  kernels_header,
  c_args: library_arguments,
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

vkhist_dep = declare_dependency(link_with: libvkhist, include_directories: public_include)
meson.override_dependency('vkhist', vkhist_dep)

# Named by hand: from the target, Meson would ask users to link libvulkan, which is loaded at run time.
import('pkgconfig').generate(
  name: 'vkhist',
  description: 'Exact histograms with Vulkan compute shaders',
  libraries: ['-L${libdir}', '-lvkhist'],
  libraries_private: [math, threads, dl],
)
