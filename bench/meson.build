# bench/run builds CUB's peer itself, since that needs nvcc.
shared_module('torch_peer', 'torch_peer.c',
  name_prefix: '',
  c_args: '-DSCRIPT="@0@"'.format(meson.current_source_dir() / 'torch_peer.py'),
  include_directories: tools_include,
  dependencies: posix,
  build_by_default: false,
)
