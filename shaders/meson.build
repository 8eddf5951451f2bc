glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']
compile_kernel = [compile_shader, '-I' + meson.current_source_dir()]

kernels = []
foreach source : [
  'count/bytes', 'count/clear', 'count/drain', 'count/widen', 'survey/range', 'survey/stats',
  'weigh/weigh_drain', 'weigh/weigh_global', 'weigh/weigh_private', 'weigh/weigh_sort', 'weigh/weigh_total',
]
  kernels += custom_target(input: source + '.comp', output: '@BASENAME@.spv', depfile: '@BASENAME@.d', command: compile_kernel)
endforeach

# These come twice: reading vectors, and reading pixels.
foreach source : ['count/cache', 'count/global', 'count/packed', 'count/partition', 'count/private', 'survey/survey']
  foreach suffix, defines : {'': [], '_pixels': ['-DPIXELS']}
    name = source.split('/')[1] + suffix
    kernels += custom_target(input: source + '.comp', output: name + '.spv', depfile: name + '.d', command: [compile_kernel, defines])
  endforeach
endforeach
kernels_header = custom_target(input: kernels, output: 'kernels_spirv.h', command: embed_spirv)
