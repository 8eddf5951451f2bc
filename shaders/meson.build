glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
# For a shader that includes vkhist_shader.h.
shader_include = '-I' + meson.project_source_root() / 'include'
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']

# Each kernel is one module, whatever it reads. CMakeLists.txt reads the same list.
kernels = []
foreach source : fs.read('kernels.txt').split()
  kernels += custom_target(input: source, output: '@BASENAME@.spv', depfile: '@BASENAME@.d',
    command: [compile_shader, '-g0', '-I' + meson.current_source_dir()],
  )
endforeach
kernels_source = custom_target(input: kernels, output: 'kernels.c', command: [embed_spirv, '--packed'])
