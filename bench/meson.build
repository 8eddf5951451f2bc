# CUB's peer is not here: bench/run builds it, since that needs nvcc.
frame_shaders = []
foreach name : ['engine_average', 'engine_histogram', 'read_image']
  frame_shaders += custom_target(input: 'frames' / name + '.comp', output: name + '.spv', depfile: name + '.d', command: compile_shader)
endforeach
frames = executable('time_frames',
  files('frames/baselines.c', 'frames/clahe.c', 'frames/content.c', 'frames/exposure.c', 'frames/main.c',
        'frames/measure.c', 'frames/pictures.c', 'frames/samples.c', 'frames/scopes.c', 'frames/video.c', 'frames/works.c'),
  custom_target(input: frame_shaders, output: 'frames_spirv.h', command: embed_spirv),
  dependencies: [commands, threads],
)
host_calls = shared_module('host_calls', 'host/calls.c', dependencies: vkhist_dep, name_suffix: 'so')
