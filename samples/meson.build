pictures = declare_dependency(link_with: static_library('pictures', 'pictures.c', dependencies: [jpeg, png]))
app = declare_dependency(
  link_with: static_library('app', 'app.c', dependencies: [vkhist_dep, volk]),
  dependencies: [vkhist_dep, volk],
)

exposure_shaders = {}
foreach file : ['screen.vert', 'scene.frag', 'tone_map.frag']
  exposure_shaders += {file: custom_target(input: 'exposure' / file, output: '@BASENAME@.spv', depfile: '@BASENAME@.d',
    command: [compile_shader, shader_include],
  )}
endforeach
exposure_headers = [
  custom_target(input: exposure_shaders['screen.vert'], output: 'screen_spirv.h', command: embed_spirv),
  custom_target(input: [exposure_shaders['scene.frag'], exposure_shaders['tone_map.frag']], output: 'exposure_spirv.h', command: embed_spirv),
]

samples = [
  executable('exposure', 'exposure/main.c', 'exposure/passes.c', 'exposure/renderer.c', exposure_headers,
    dependencies: [app, pictures],
  ),
  executable('photo', 'photo.c', dependencies: [vkhist_dep, pictures]),
  executable('recorded', 'recorded.c', dependencies: app),
  executable('scopes', 'scopes.c', dependencies: [app, pictures]),
]
if add_languages('cpp', native: false, required: false)
  samples += executable('correct', 'correct.cpp', dependencies: [vkhist_dep, pictures], override_options: ['cpp_std=c++20'])
endif
