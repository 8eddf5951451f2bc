subdir('support/simulator')
validated = find_program('support/validated')

support = declare_dependency(
  link_with: static_library('support',
    'support/bound.c', 'support/corrected.c', 'support/engine.c', 'support/mixes.c', 'support/part.c',
    'support/random.c', 'support/recorded.c', 'support/results.c', 'support/support.c', 'support/values.c',
    'support/video.c',
    dependencies: [vkhist_dep, harness, cmocka, math],
  ),
  dependencies: [vkhist_dep, harness, cmocka, math, threads, dl],
  compile_args: '-D_DEFAULT_SOURCE',
)

inner = declare_dependency(include_directories: private_include)
inner_objects = libvkhist.extract_all_objects(recursive: false)
# The spy takes the place of three files.
spied_objects = [libvkhist.extract_objects(kernels_source)]
foreach name : source_names
  if name not in ['base/heap.c', 'base/threads.c', 'vulkan/library.c']
    spied_objects += libvkhist.extract_objects(name)
  endif
endforeach
spy = declare_dependency(
  link_with: static_library('real_library', '../src/base/threads.c', '../src/vulkan/library.c',
    c_args: ['-Dvkhist_library_open=real_library_open', '-Dvkhist_library_close=real_library_close',
             '-Dvkhist_thread_start=real_thread_start', '-Dvkhist_thread_join=real_thread_join'],
    include_directories: [public_include, private_include],
    dependencies: library_dependencies,
  ),
  link_whole: static_library('spy', 'support/spy/pipelines.c', 'support/spy/system.c', 'support/spy/vulkan.c',
    dependencies: [support, inner],
  ),
)

macos_loader = declare_dependency(
  link_with: static_library('macos_loader', '../src/vulkan/library.c',
    c_args: ['-D__APPLE__', '-Ddlopen=noting_dlopen'],
    include_directories: [public_include, private_include],
    dependencies: library_dependencies,
  ),
)

shader_include_modules = []
foreach file, language : {'in_glsl.comp': [], 'in_hlsl.hlsl': ['-D', '-S', 'comp', '-e', 'main']}
  shader_include_modules += custom_target(input: 'api' / file, output: '@BASENAME@.spv', depfile: '@BASENAME@.d',
    command: [compile_shader, shader_include, language],
  )
endforeach
shader_include_header = declare_dependency(
  sources: custom_target(input: shader_include_modules, output: 'shader_include_spirv.h', command: embed_spirv),
)

# What a program is linked with beside the support. Those in api/ make only public calls; those in unit/ are linked
# with the library's objects. The spy watches the library's allocations and Vulkan calls, and makes them fail.
plain = {}
linked_in = {'objects': inner_objects}
spied_on = {'objects': spied_objects, 'dependencies': spy}

# The slowest first, so that the last ones fill the cores.
programs = {
  'api/strategies': plain,
  'api/streaming': plain,
  'api/feature_mixes': plain,
  'api/bins': plain,
  'api/record': plain,
  'api/weights': plain,
  'api/pictures': plain,
  'api/layouts': plain,
  'api/video': plain,
  'api/fault_injection': spied_on,
  'api/signed_and_float_cases': plain,
  'api/counter_overflow': plain,
  'api/colours': plain,
  'unit/policy': linked_in,
  'api/cpu_backend': plain,
  'api/slices': plain,
  'api/images': plain,
  'api/formats': plain,
  'api/subgroups': {'device': 'apple'},
  'api/corrections': plain,
  'api/quantiles': plain,
  'api/scratch': plain,
  'api/exposure': plain,
  'api/metering': plain,
  'api/frames': spied_on,
  'api/mosaics': plain,
  'api/pixel_layouts': plain,
  'api/windows': plain,
  'api/kept_tables': plain,
  'api/transforms': plain,
  'api/drawings': plain,
  'api/recorded_results': plain,
  'api/hdr': plain,
  'api/video_corrections': plain,
  'unit/fixed_scale': linked_in,
  'unit/profiles': linked_in,
  'unit/dynamic_state': linked_in,
  'api/engine': spied_on,
  'api/host_import': spied_on,
  'api/unsigned_cases': plain,
  'api/stats': plain,
  'unit/watchdog': spied_on,
  'api/device_limits': spied_on + {'device': 'awkward'},
  'api/rounding': plain,
  'api/accumulate': plain,
  'api/extremes': plain,
  'api/cpu_binning': plain,
  'api/routing': spied_on + {'device': 'amd'},
  'api/bus': spied_on + {'device': 'amd'},
  'api/threads': spied_on,
  'api/kept': spied_on,
  'api/contexts': plain,
  'api/vulkan_calls': spied_on,
  'api/validation_layer': plain,
  'api/bad_arguments': plain,
  'api/bad_bindings': plain,
  'api/bad_descriptions': plain,
  'api/struct_size': plain,
  'api/host_results': plain,
  'api/clahe': plain,
  'api/depth': plain,
  'api/scopes': plain,
  'api/float_mode': plain,
  'api/locale': plain,
  'api/flags': plain,
  'api/shader_include': {'dependencies': shader_include_header},
  'unit/pruning': linked_in,
  'unit/macos_loader': {'objects': libvkhist.extract_objects('base/status.c'), 'dependencies': macos_loader},
}

number = 0
foreach path, needs : programs
  folder = path.split('/')[0]
  name = path.split('/')[1]
  program = executable('test_' + name, folder / 'test_@0@.c'.format(name),
    objects: needs.get('objects', []),
    dependencies: [support, inner, needs.get('dependencies', [])],
  )
  settings = ['VKHIST_TEST_PROGRAM=@0@'.format(number), 'device' in needs ? 'VKHIST_TEST_LIKE=' + needs['device'] : []]
  test(name, validated,
    args: [meson.project_build_root(), settings, program],
    suite: folder,
    depends: simulator,
    timeout: 1800,
  )
  number += 1
endforeach

subdir('fuzz')

# .ci/check-shipping builds it as users would. This is for the linter.
executable('user', 'user/count.c', dependencies: vkhist_dep, build_by_default: false)

# The checks in compilers/ run it.
executable('catalogue', 'compilers/catalogue.c',
  objects: inner_objects,
  include_directories: public_include,
  dependencies: [inner, library_dependencies],
)

libdrm = dependency('libdrm', required: false)
if libdrm.found()
  shared_module('intel_kernel', 'compilers/intel_kernel.c',
    c_args: '-D_GNU_SOURCE',
    dependencies: [libdrm.as_system().partial_dependency(compile_args: true), dl],
    build_by_default: false,
  )
endif

if python.found()
  foreach language, name : {'c': 'c', 'cpp': 'c++'}
    if add_languages(language, native: false, required: get_option('tests').enabled() and not meson.is_cross_build())
      test('examples_in_' + language, python,
        args: [files('docs/compile_examples.py'), name, meson.get_compiler(language).cmd_array(), get_option('c_args')],
        suite: 'docs',
        timeout: 300,
      )
    endif
  endforeach
  # A test for each file, so that a run shows its progress.
  suites = {'tool': [tool, samples, frames]} + (has_python_package ? {'python': python_package} : {})
  foreach suite, needs : suites
    foreach file : run_command('ls', meson.current_source_dir() / suite, check: true).stdout().split()
      if file.startswith('test_')
        test(suite + '_' + file.substring(5, -3), validated,
          args: [meson.project_build_root(), 'PYTHONPATH=' + meson.project_build_root() / 'python', python.full_path(),
                 '-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / suite / file],
          suite: suite,
          depends: [needs, simulator],
          timeout: 1800,
        )
      endif
    endforeach
  endforeach
elif get_option('tests').enabled()
  error('The tests of the tool need a Python with OpenCV, NumPy, Pillow, scikit-image, tifffile and pytest')
endif
