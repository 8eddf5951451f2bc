pictures = declare_dependency(link_with: static_library('pictures', 'pictures.c', dependencies: [jpeg, png]))
app = declare_dependency(
  link_with: static_library('app', 'app.c', dependencies: [vkhist_dep, volk]),
  dependencies: [vkhist_dep, volk],
)

exposure_shaders = []
foreach name : ['scene', 'tone_map']
  exposure_shaders += custom_target(input: 'exposure' / name + '.comp', output: name + '.spv', depfile: name + '.d', command: compile_shader)
endforeach
exposure_header = custom_target(input: exposure_shaders, output: 'exposure_spirv.h', command: embed_spirv)

samples = [
  executable('correct', 'correct.c', dependencies: [vkhist_dep, pictures]),
  executable('exposure', 'exposure/main.c', 'exposure/renderer.c', exposure_header, dependencies: [app, pictures]),
  executable('photo', 'photo.c', dependencies: [vkhist_dep, pictures]),
  executable('recorded', 'recorded.c', dependencies: app),
]
