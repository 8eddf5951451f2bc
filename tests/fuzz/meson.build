fuzzing = declare_dependency(
  link_with: static_library('descriptions', 'descriptions.c', include_directories: ['..', public_include]),
  include_directories: ['..', public_include],
  link_args: '-fsanitize=fuzzer',
)
foreach name : ['blocking', 'profile', 'recorded']
  executable('fuzz_' + name, 'fuzz_@0@.c'.format(name),
    objects: inner_objects,
    dependencies: [fuzzing, inner, library_dependencies],
    build_by_default: get_option('fuzzers'),
  )
endforeach
foreach name : ['arguments', 'files']
  executable('fuzz_' + name, 'fuzz_@0@.c'.format(name),
    dependencies: [fuzzing, commands],
    build_by_default: get_option('fuzzers'),
  )
endforeach
