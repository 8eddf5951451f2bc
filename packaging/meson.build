install_headers('../include/vkhist.h', '../include/vkhist_shader.h', '../include/vkhist_vulkan.h')
install_data('../LICENSE', install_dir: get_option('datadir') / 'doc' / 'vkhist')

# Named by hand: from the target, Meson would ask users to link libvulkan, which is loaded at run time.
import('pkgconfig').generate(
  name: 'vkhist',
  description: 'Exact histograms with Vulkan compute shaders',
  libraries: ['-L${libdir}', '-lvkhist'],
  libraries_private: [math, threads, dl],
)

# The shared library's file, and the name that a program is linked by: on Windows, that of the import library.
if is_windows
  prefix = cc.get_argument_syntax() == 'msvc' ? '' : 'lib'
  shared_file = get_option('bindir') / f'@prefix@vkhist-@soversion@.dll'
  link_name = prefix == '' ? 'vkhist.lib' : 'libvkhist.dll.a'
elif host_machine.system() == 'darwin'
  link_name = f'libvkhist.@soversion@.dylib'
  shared_file = get_option('libdir') / link_name
else
  link_name = f'libvkhist.so.@soversion@'
  shared_file = get_option('libdir') / 'libvkhist.so.' + meson.project_version()
endif

cmake_folder = get_option('libdir') / 'cmake' / 'vkhist'
package = {
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'FOLDER': get_option('prefix') / cmake_folder,
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  'SHARED_FILE': get_option('prefix') / shared_file,
  'LINK_NAME': link_name,
}
foreach name : ['vkhist-config.cmake', 'vkhist-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: package, install_dir: cmake_folder)
endforeach

custom_target(input: library_sources, output: 'vkhist.c', depfile: 'vkhist.d',
  command: [find_program('amalgamate.py'), '--version', meson.project_version(), '--depfile', '@DEPFILE@',
            '@OUTPUT@', '@INPUT@'],
  build_by_default: not meson.is_subproject(),
)
