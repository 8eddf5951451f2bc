posix = declare_dependency(compile_args: '-D_XOPEN_SOURCE=700')
tools_include = include_directories('.')

floor_kernel = custom_target(input: 'bench/floor.comp', output: 'floor.spv', depfile: 'floor.d', command: compile_shader)
floor_header = custom_target(input: floor_kernel, output: 'floor_spirv.h', command: embed_spirv)

# volk's own source is not held to our warnings.
volk = declare_dependency(
  link_with: static_library('volk', 'bench/volk_implementation.c',
    dependencies: vulkan_headers,
    override_options: ['warning_level=0'],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [vulkan_headers, dl],
)

rig = declare_dependency(
  link_with: static_library('rig', 'bench/rig.c', 'report.c',
    include_directories: public_include,
    dependencies: [posix, volk],
  ),
  include_directories: tools_include,
  dependencies: [posix, volk],
)

jpeg = dependency('libjpeg')

tool = executable('vkhist',
  files(
    'count.c', 'devices.c', 'main.c', 'options.c',
    'bench/bench.c', 'bench/expected.c', 'bench/floor.c', 'bench/inputs.c', 'bench/measure.c', 'bench/table.c',
    'bench/works.c',
    'read/input.c', 'read/jpeg.c', 'read/npy.c', 'read/picture.c', 'read/png.c', 'read/source.c',
    'write/csv.c', 'write/histograms.c', 'write/json.c', 'write/npy.c', 'write/output.c', 'write/svg.c',
    'write/text.c',
  ),
  floor_header,
  dependencies: [vkhist_dep, rig, dependency('spng'), jpeg, math, threads],
  install: true,
  # So that the installed tool finds its library under any prefix.
  install_rpath: get_option('prefix') / get_option('libdir'),
)
