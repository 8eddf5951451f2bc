glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']

# Each is a source, what its module's name ends in, and its defines. src/vulkan/modules.c finds them by name.
modules = []
foreach source : [
  'count/bytes', 'count/clear', 'count/drain', 'count/widen', 'stats/range', 'stats/stats',
  'post/apply', 'post/clahe', 'post/cumulate', 'post/exposure', 'post/otsu', 'post/quantiles', 'post/tables',
  'weights/weights_drain', 'weights/weights_global', 'weights/weights_private', 'weights/weights_sort', 'weights/weights_total',
]
  modules += [[source, '', []]]
endforeach

# These come twice: reading vectors, and reading pixels.
foreach source : ['count/cache', 'count/global', 'count/packed', 'count/partition', 'count/private', 'stats/reduce']
  modules += [[source, '', []], [source, '_pixels', ['-DPIXELS']]]
endforeach

# Those for images come for each type of view and of texel, or of output.
foreach view, layered : {'': [], '_array': ['-DLAYERED']}
  foreach texel, type : {'_float': 'texture', '_uint': 'utexture', '_sint': 'itexture'}
    foreach source : ['count/global', 'count/packed', 'count/private', 'stats/reduce']
      modules += [[source, '_pixels' + texel + view, ['-DPIXELS', '-DTEXELS=' + type, layered]]]
    endforeach
    foreach source : ['weights/weights_global', 'weights/weights_private']
      modules += [[source, texel + view, ['-DTEXELS=' + type, layered]]]
    endforeach
  endforeach
  foreach format : ['r8', 'r16', 'rgba8', 'rgba16']
    modules += [['post/apply', '_' + format + view, ['-DTEXELS=texture', '-DOUTPUT=' + format, layered]]]
  endforeach
endforeach

kernels = []
foreach module : modules
  name = module[0].split('/')[1] + module[1]
  kernels += custom_target(input: module[0] + '.comp', output: name + '.spv', depfile: name + '.d',
    command: [compile_shader, '-g0', '-I' + meson.current_source_dir(), module[2]],
  )
endforeach
kernels_source = custom_target(input: kernels, output: 'kernels.c', command: [embed_spirv, '--packed'])
