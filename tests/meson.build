validated = environment({
  'VK_INSTANCE_LAYERS': 'VK_LAYER_KHRONOS_validation',
  'VK_LAYER_SETTINGS_PATH': meson.current_source_dir() / 'vk_layer_settings.txt',
})

subdir('layer')

support = declare_dependency(
  link_with: static_library('support',
    'support/bound.c', 'support/random.c', 'support/recorded.c', 'support/results.c', 'support/support.c',
    'support/values.c',
    dependencies: [vkhist_dep, rig, cmocka, math],
  ),
  dependencies: [vkhist_dep, rig, cmocka, math, threads],
)

# The slowest first.
programs = [
  'combined', 'streaming', 'strategies', 'bins', 'weights', 'record', 'stats', 'spills', 'scratch', 'cases',
  'typed_cases', 'layouts', 'accumulate', 'results', 'line', 'policy', 'calls', 'contexts', 'errors', 'validation',
  'formats', 'images', 'colours', 'corrections', 'exposure', 'ranks', 'engine', 'refusals',
]

# The pure layers are tested directly; everything else through the public headers.
inner_tests = ['line', 'policy']

foreach name : programs
  spies = name == 'engine'
  program = executable('test_' + name, 'test_@0@.c'.format(name), spies ? 'support/spy.c' : [],
    link_args: spies ? '-Wl,--wrap=malloc,--wrap=calloc' : [],
    objects: spies or name in inner_tests ? libvkhist.extract_all_objects(recursive: false) : [],
    include_directories: name in inner_tests + ['spills'] ? private_include : [],
    dependencies: [support, dl],
  )
  test(name, program, env: validated, timeout: 900)
endforeach

# A Python on the PATH may not be the one that has the distribution's packages.
foreach candidate : ['python3', '/usr/bin/python3']
  python = import('python').find_installation(candidate, modules: ['cv2', 'numpy', 'PIL', 'pytest'], required: false)
  if python.found()
    break
  endif
endforeach
if python.found()
  validated.set('VKHIST_BUILD', meson.project_build_root())
  test('tool', python,
    args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir() / 'tool'],
    depends: [tool, samples, frames],
    env: validated,
    timeout: 600,
    priority: 1,
  )
elif get_option('tests').enabled()
  error('The tests of the tool need a Python with OpenCV, NumPy, Pillow and pytest')
endif
