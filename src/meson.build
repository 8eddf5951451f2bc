private_include = include_directories('.', '../shaders')

# Exact results need each operation on floats rounded as it is written, whatever flags a project around this one has.
library_arguments = ['-DVKHIST_VERSION="@0@"'.format(meson.project_version())]
library_arguments += cc.get_argument_syntax() == 'msvc' ? ['/fp:precise'] : ['-fno-fast-math', '-ffp-contract=off']
if host_machine.cpu_family() == 'x86'
  library_arguments += cc.get_supported_arguments('-msse2', '-mfpmath=sse')
endif
library_dependencies = [vulkan_headers, math, threads, dl]

# CMakeLists.txt reads the same list.
source_names = fs.read('sources.txt').split()
library_sources = [files(source_names), kernels_source]
library_settings = {
  'include_directories': [public_include, private_include],
  'dependencies': library_dependencies,
  'gnu_symbol_visibility': 'hidden',
  'install': not is_wheel,
}

# Only the shared library exports anything, so the two cannot share their objects.
kind = is_wheel ? 'static' : get_option('default_library')
if kind != 'shared'
  libvkhist = static_library('vkhist', library_sources, c_args: library_arguments, kwargs: library_settings)
endif
if kind != 'static'
  libvkhist = shared_library('vkhist', library_sources,
    c_args: [library_arguments, '-DVKHIST_BUILDING_SHARED'],
    version: meson.project_version(),
    soversion: soversion,
    kwargs: library_settings,
  )
endif

vkhist_dep = declare_dependency(link_with: libvkhist, include_directories: public_include)
meson.override_dependency('vkhist', vkhist_dep)
