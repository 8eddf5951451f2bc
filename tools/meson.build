posix = declare_dependency(compile_args: ['-D_XOPEN_SOURCE=700', '-D_DARWIN_C_SOURCE'])
tools_include = include_directories('.')

floor_kernel = custom_target(input: 'commands/bench/floor.comp', output: 'floor.spv', depfile: 'floor.d', command: compile_shader)
floor_header = custom_target(input: floor_kernel, output: 'floor_spirv.h', command: embed_spirv)

# volk's own source is not held to our warnings.
volk = declare_dependency(
  link_with: static_library('volk', 'harness/volk_implementation.c',
    dependencies: vulkan_headers,
    override_options: ['warning_level=0'],
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [vulkan_headers, dl],
)

harness = declare_dependency(
  link_with: static_library('harness', 'harness/images.c', 'harness/kernel.c', 'harness/harness.c', 'harness/timing.c', 'common/report.c',
    include_directories: public_include,
    dependencies: [posix, volk],
  ),
  include_directories: tools_include,
  dependencies: [posix, volk],
)

# All that devices, selftest and tune need.
portable = files(
  'args/checks.c', 'args/flags.c', 'args/help.c', 'args/names.c', 'args/parse.c', 'args/values.c',
  'commands/devices.c', 'commands/table.c', 'commands/tune.c',
  'commands/selftest/checks.c', 'commands/selftest/outcome.c', 'commands/selftest/recorded.c',
  'commands/selftest/run.c', 'commands/selftest/samples.c', 'commands/selftest/selftest.c',
  'common/results.c', 'common/types.c',
)

if is_windows
  executable('vkhist', 'main.c', 'windows.c', portable, dependencies: [vkhist_dep, harness, math], install: true)
  subdir_done()
endif

png = dependency('spng')
exr = dependency('OpenEXR', version: '>=3.1', include_type: 'system')
jpeg = dependency('libjpeg')
tiff = dependency('libtiff-4', version: '>=4.5')
lcms = dependency('lcms2', include_type: 'system')
expat = dependency('expat')
# It has no pkg-config file.
unistring = cc.find_library('unistring', has_headers: 'uniconv.h')

# All but main, so that bench/frames and the fuzzers can link parts of it.
commands = declare_dependency(
  link_with: static_library('commands', portable, floor_header,
    files(
      'read/array.c', 'read/as_seen.c', 'read/depth.c', 'read/input.c', 'read/marks.c', 'read/npy.c', 'read/open.c',
      'read/page.c', 'read/per_pixel.c', 'read/pieces.c', 'read/signature.c', 'read/source.c', 'read/y4m.c',
      'read/picture/exif.c', 'read/picture/exr.c', 'read/picture/jpeg.c', 'read/picture/picture.c', 'read/picture/png.c',
      'read/tiff/client.c', 'read/tiff/ome.c', 'read/tiff/pixels.c', 'read/tiff/stack.c', 'read/tiff/tags.c',
      'read/tiff/directories.c',
      'read/text/csv.c', 'read/text/delimiter.c', 'read/text/header.c', 'read/text/numbers.c', 'read/text/rows.c',
      'read/text/unicode.c',
      'write/chart.c', 'write/csv.c', 'write/escape.c', 'write/figures.c', 'write/file.c',
      'write/histograms.c', 'write/json.c', 'write/npy.c', 'write/output.c', 'write/svg.c',
      'write/target.c', 'write/text.c',
      'write/picture/jpeg.c', 'write/picture/picture.c', 'write/picture/png.c', 'write/picture/tiff.c',
      'common/temporary.c',
      'commands/colour/light.c', 'commands/colour/view.c',
      'commands/bench/bench.c', 'commands/bench/expected.c', 'commands/bench/floor.c', 'commands/bench/inputs.c',
      'commands/bench/measure.c', 'commands/bench/table.c', 'commands/bench/works.c',
      'commands/count/clip.c', 'commands/count/command.c', 'commands/count/count.c', 'commands/count/each.c',
      'commands/count/feed.c', 'commands/count/folders.c', 'commands/count/join.c', 'commands/count/mosaic.c',
      'commands/count/part.c', 'commands/count/quantiles.c', 'commands/count/ranges.c', 'commands/count/request.c',
      'commands/picture/correct.c', 'commands/picture/exposure.c', 'commands/picture/job.c',
      'commands/picture/lettering.c', 'commands/picture/missing.c', 'commands/picture/scope.c',
      'commands/picture/target.c', 'commands/picture/window.c',
    ),
    dependencies: [vkhist_dep, harness, math, threads, png, jpeg, tiff, exr, lcms, expat, unistring],
  ),
  dependencies: [vkhist_dep, harness, math],
)

tool = executable('vkhist', 'main.c',
  dependencies: commands,
  install: true,
  # So that the installed tool finds its library under any prefix.
  install_rpath: get_option('prefix') / get_option('libdir'),
)
