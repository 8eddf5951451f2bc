project('vkhist', 'c',
  version: files('version.txt'),
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

fs = import('fs')
# Any 0.x release may change the layout of a struct, so each has its own soname.
soversion = '@0@.@1@'.format(meson.project_version().split('.')[0], meson.project_version().split('.')[1])
is_wheel = get_option('wheel')

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wconversion', '-Wshadow', '-Wmissing-prototypes', '-Wvla'),
  language: 'c',
)
is_windows = host_machine.system() == 'windows'
if is_windows and cc.get_id() == 'gcc'
  # MinGW's isnan and its like set this off.
  add_project_arguments('-Wno-float-conversion', language: 'c')
endif
if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

math = cc.find_library('m', required: false)
threads = is_windows ? [] : dependency('threads')
dl = is_windows ? [] : dependency('dl')

# Vulkan is loaded at run time, so only its headers are needed.
vulkan = dependency('vulkan', required: false)
vulkan_headers = vulkan.found() ? vulkan.partial_dependency(compile_args: true, includes: true) : declare_dependency()
if not cc.has_header('volk.h', dependencies: vulkan_headers)
  # The Vulkan SDK gives volk a folder of its own. Its installer for macOS can also copy that to /usr/local.
  print_sdk = [find_program('python3'), '-c', 'import os; print(os.getenv("VULKAN_SDK", ""))']
  sdk = run_command(print_sdk, check: true).stdout().strip()
  foreach folder : [sdk + '/include/volk', sdk + '/Include/Volk', '/usr/local/include/volk']
    if fs.is_file(folder / 'volk.h')
      vulkan_headers = declare_dependency(compile_args: ['-isystem' + folder, '-isystem' + fs.parent(folder)])
      break
    endif
  endforeach
endif
cc.has_header('vulkan/vulkan_core.h', dependencies: vulkan_headers, required: true)
cc.has_header('volk.h', dependencies: vulkan_headers, required: true)

public_include = include_directories('include')

subdir('shaders')
subdir('src')

# A wheel is only the Python package, with the library inside.
if is_wheel
  python = import('python').find_installation(pure: false)
  subdir('python/vkhist')
  subdir_done()
endif
subdir('packaging')

# As a wrap, it is only the library. On Windows, it is that and a part of the command.
has_tools = get_option('tools') and not meson.is_subproject()
has_all = has_tools and not is_windows
if has_tools
  subdir('tools')
endif
if has_all
  subdir('samples')
  subdir('bench')
  install_man('docs/vkhist.1')
endif

cmocka = dependency('cmocka', required: get_option('tests').require(has_all))
if cmocka.found()
  # A Python on the PATH may not be the one that has the distribution's packages.
  foreach candidate : ['python3', '/usr/bin/python3']
    python = import('python').find_installation(candidate, required: false,
      modules: ['cv2', 'numpy', 'PIL', 'pytest', 'skimage', 'tifffile'],
    )
    if python.found()
      break
    endif
  endforeach
  # A module with a sanitizer would need a Python with it.
  has_python_package = (python.found() and not meson.is_cross_build() and get_option('b_sanitize') == 'none'
                        and python.dependency(required: get_option('tests').enabled()).found())
  if has_python_package
    subdir('python/vkhist')
  endif
  subdir('tests')
endif
