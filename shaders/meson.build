glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']

# The ways to build a kernel: what the module's name ends in, and its defines. src/vulkan/modules.c makes the same
# names. SPIR-V fixes an image's type of view and of texel, and a storage image's format, so each has a module.
plain = {'': []}
buffers = {'_pixels': ['-DPIXELS']}
images = {}
output_images = {}
foreach view, layered : {'': [], '_array': ['-DLAYERED']}
  foreach texel, type : {'_float': 'texture', '_uint': 'utexture', '_sint': 'itexture'}
    images += {texel + view: ['-DPIXELS', '-DTEXELS=' + type, layered]}
  endforeach
  foreach format : ['r8', 'r16', 'rgba8', 'rgba16']
    output_images += {'_' + format + view: ['-DTEXELS=texture', '-DOUTPUT=' + format, layered]}
  endforeach
endforeach

# The plain build of a kernel that reads the input loads vectors.
kernel_builds = {
  'count/bytes': plain,
  'count/cache': plain + buffers,
  'count/clear': plain,
  'count/drain': plain,
  'count/global': plain + buffers + images,
  'count/packed': plain + buffers + images,
  'count/partition': plain + buffers,
  'count/private': plain + buffers + images,
  'count/totals': plain,
  'post/apply': plain + output_images,
  'post/clahe': plain,
  'post/cumulate': plain,
  'post/equalize': plain,
  'post/exposure': plain,
  'post/levels': plain,
  'post/match': plain,
  'post/otsu': plain,
  'post/quantiles': plain,
  'post/threshold': plain,
  'stats/range': plain,
  'stats/reduce': plain + buffers + images,
  'stats/stats': plain,
  'weights/weights_drain': plain,
  'weights/weights_global': buffers + images,
  'weights/weights_private': buffers + images,
  'weights/weights_sort': buffers,
  'weights/weights_total': plain,
}

kernels = []
foreach source, builds : kernel_builds
  foreach suffix, defines : builds
    name = source.split('/')[1] + suffix
    kernels += custom_target(input: source + '.comp', output: name + '.spv', depfile: name + '.d',
      command: [compile_shader, '-g0', '-I' + meson.current_source_dir(), defines],
    )
  endforeach
endforeach
kernels_source = custom_target(input: kernels, output: 'kernels.c', command: [embed_spirv, '--packed'])
