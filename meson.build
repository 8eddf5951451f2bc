project('vkhist', 'c',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)

math = cc.find_library('m', required: false)
threads = dependency('threads')
dl = host_machine.system() == 'windows' ? [] : dependency('dl')

# Vulkan is loaded at run time, so only its headers are needed.
vulkan_headers = dependency('vulkan').partial_dependency(compile_args: true, includes: true)
cc.has_header('volk.h', dependencies: vulkan_headers, required: true)

public_include = include_directories('include')
install_headers('include/vkhist.h', 'include/vkhist_vulkan.h')

subdir('shaders')
subdir('src')
if get_option('tools')
  subdir('tools')
  subdir('samples')
  subdir('bench')
endif

cmocka = dependency('cmocka', required: get_option('tests').require(get_option('tools')))
if cmocka.found()
  subdir('tests')
endif
