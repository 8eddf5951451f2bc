subdir('support/simulator')
validated = find_program('support/validated')

support = declare_dependency(
  link_with: static_library('support',
    'support/bound.c', 'support/engine.c', 'support/part.c', 'support/random.c', 'support/recorded.c',
    'support/results.c', 'support/support.c', 'support/values.c',
    dependencies: [vkhist_dep, harness, cmocka, math],
  ),
  dependencies: [vkhist_dep, harness, cmocka, math, threads, dl],
  compile_args: '-D_DEFAULT_SOURCE',
)

# The pure layers are tested directly; everything else through the public headers.
inner = declare_dependency(include_directories: private_include)
inner_objects = libvkhist.extract_all_objects(recursive: false)
spied_objects = libvkhist.extract_objects(portable_sources, kernels_source)
spy = declare_dependency(
  link_with: static_library('real_library', '../src/vulkan/library.c',
    c_args: ['-Dvkhist_library_open=real_library_open', '-Dvkhist_library_close=real_library_close'],
    include_directories: [public_include, private_include],
    dependencies: library_dependencies,
  ),
  link_whole: static_library('spy', 'support/spy/pipelines.c', 'support/spy/system.c', 'support/spy/vulkan.c', dependencies: [support, inner]),
)

# The slowest first.
programs = [
  'feature_mixes', 'streaming', 'strategies', 'bins', 'weights', 'record', 'stats', 'counter_overflow', 'scratch', 'unsigned_cases',
  'signed_and_float_cases', 'fault_injection', 'layouts', 'accumulate', 'host_results', 'fixed_scale', 'policy', 'vulkan_calls', 'contexts', 'bad_descriptions', 'bad_arguments',
  'validation_layer', 'formats', 'images', 'colours', 'corrections', 'exposure', 'quantiles', 'engine', 'bad_bindings', 'struct_size', 'host_import',
  'watchdog', 'profiles', 'device_limits', 'pruning',
]

number = 0
foreach name : programs
  spies = name in ['engine', 'fault_injection', 'host_import', 'watchdog']
  is_inner = name in ['fixed_scale', 'pruning', 'policy', 'profiles']
  program = executable('test_' + name, (is_inner ? 'unit' : 'api') / 'test_@0@.c'.format(name),
    objects: [spies ? spied_objects : [], is_inner ? inner_objects : []],
    include_directories: '.',
    dependencies: [support, spies ? spy : [], is_inner or name in ['counter_overflow', 'watchdog'] ? inner : []],
  )
  settings = ['VKHIST_TEST_PROGRAM=@0@'.format(number), name == 'device_limits' ? 'VKHIST_TEST_LIKE=awkward' : []]
  test(name, validated, args: [meson.project_build_root(), settings, program], depends: simulator, timeout: 1800)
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

# A Python on the PATH may not be the one that has the distribution's packages.
foreach candidate : ['python3', '/usr/bin/python3']
  python = import('python').find_installation(candidate, modules: ['cv2', 'numpy', 'PIL', 'pytest'], required: false)
  if python.found()
    break
  endif
endforeach
if python.found()
  test('tool', validated,
    args: [meson.project_build_root(), python.full_path(), '-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider',
           meson.current_source_dir() / 'tool'],
    depends: [tool, samples, frames, simulator],
    timeout: 1800,
    priority: 1,
  )
elif get_option('tests').enabled()
  error('The tests of the tool need a Python with OpenCV, NumPy, Pillow and pytest')
endif
