# Named by hand: from the target, Meson would ask users to link libvulkan, which is loaded at run time.
import('pkgconfig').generate(
  name: 'vkhist',
  description: 'Exact histograms with Vulkan compute shaders',
  libraries: ['-L${libdir}', '-lvkhist'],
  libraries_private: [math, threads, dl],
)

cmake_folder = get_option('libdir') / 'cmake' / 'vkhist'
package = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'FOLDER': get_option('prefix') / cmake_folder,
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
}
foreach name : ['vkhist-config.cmake', 'vkhist-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: package, install_dir: cmake_folder)
endforeach
