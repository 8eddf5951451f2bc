validated = environment({
  'VK_INSTANCE_LAYERS': 'VK_LAYER_KHRONOS_validation',
  'VK_LAYER_SETTINGS_PATH': meson.current_source_dir() / 'vk_layer_settings.txt',
})

support = declare_dependency(
  link_with: static_library('support', 'support/random.c', 'support/recorded.c', 'support/support.c',
    dependencies: [vkhist_dep, rig, cmocka, math],
  ),
  dependencies: [vkhist_dep, rig, cmocka, math, threads],
)

# The pure layers are tested directly; everything else through the public headers.
inner_objects = {
  'line': ['axis/line.c', 'base/wide.c'],
}

foreach name : ['streaming', 'strategies', 'record', 'cases', 'line', 'validation']
  inner = inner_objects.get(name, [])
  program = executable('test_' + name, 'test_@0@.c'.format(name),
    objects: inner.length() > 0 ? libvkhist.extract_objects(inner) : [],
    include_directories: inner.length() > 0 ? private_include : [],
    dependencies: support,
  )
  test(name, program, env: validated, timeout: 600)
endforeach
