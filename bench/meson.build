frame_shaders = []
foreach name : ['engine_average', 'engine_histogram', 'read_image']
  frame_shaders += custom_target(input: 'frames' / name + '.comp', output: name + '.spv', depfile: name + '.d', command: compile_shader)
endforeach
frames = executable('time_frames',
  files('frames/clahe.c', 'frames/content.c', 'frames/exposure.c', 'frames/main.c', 'frames/measure.c', 'frames/baselines.c'),
  custom_target(input: frame_shaders, output: 'frames_spirv.h', command: embed_spirv),
  dependencies: commands,
)

# bench/run builds CUB's peer itself, since that needs nvcc.
shared_module('torch_peer', 'torch_peer.c',
  name_prefix: '',
  c_args: '-DSCRIPT="@0@"'.format(meson.current_source_dir() / 'torch_peer.py'),
  include_directories: tools_include,
  dependencies: posix,
  build_by_default: false,
)
