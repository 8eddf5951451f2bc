glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']

kernels = []
foreach name : ['bytes', 'cache', 'clear', 'drain', 'global', 'packed', 'partition', 'private']
  kernels += custom_target(input: name + '.comp', output: name + '.spv', depfile: name + '.d', command: compile_shader)
endforeach
kernels_header = custom_target(input: kernels, output: 'kernels_spirv.h', command: embed_spirv)
