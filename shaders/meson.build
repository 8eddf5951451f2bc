glslang = find_program('glslang', 'glslangValidator')
compile_shader = [glslang, '--quiet', '--target-env', 'vulkan1.1', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@']
# For a shader that includes vkhist_shader.h.
shader_include = '-I' + meson.project_source_root() / 'include'
embed_spirv = [find_program('../scripts/embed_spirv.py'), '@OUTPUT@', '@INPUT@']

# Each kernel is one module, whatever it reads.
kernel_sources = files(
  'count/bytes.comp', 'count/cache.comp', 'count/clear.comp', 'count/drain.comp', 'count/global.comp',
  'count/packed.comp', 'count/partition.comp', 'count/private.comp', 'count/totals.comp',
  'draw/scope.comp',
  'load/transform.comp',
  'post/apply.comp', 'post/clahe.comp', 'post/cumulate.comp', 'post/equalize.comp', 'post/exposure.comp',
  'post/levels.comp', 'post/match.comp', 'post/otsu.comp', 'post/quantiles.comp', 'post/threshold.comp',
  'post/window.comp',
  'stats/fold.comp', 'stats/range.comp', 'stats/reduce.comp', 'stats/stats.comp',
  'weights/weights_drain.comp', 'weights/weights_global.comp', 'weights/weights_private.comp',
  'weights/weights_small.comp', 'weights/weights_sort.comp', 'weights/weights_total.comp',
)

kernels = []
foreach source : kernel_sources
  kernels += custom_target(input: source, output: '@BASENAME@.spv', depfile: '@BASENAME@.d',
    command: [compile_shader, '-g0', '-I' + meson.current_source_dir()],
  )
endforeach
kernels_source = custom_target(input: kernels, output: 'kernels.c', command: [embed_spirv, '--packed'])
