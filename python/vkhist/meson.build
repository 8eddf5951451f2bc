# The build folder gets the whole package, for the tests to import.
package_files = files('__init__.py', '_arrays.py', '_context.py', '_core.pyi', '_corrections.py', '_numpy.py',
                      '_pictures.py', 'py.typed')
python_package = [python.extension_module('_core', 'core.c', 'fields.c',
  dependencies: [vkhist_dep, python.dependency(include_type: 'system')],
  gnu_symbol_visibility: 'hidden',
  subdir: 'vkhist',
  install: is_wheel,
)]
if is_wheel
  python.install_sources(package_files, subdir: 'vkhist')
else
  foreach file : package_files
    python_package += fs.copyfile(file)
  endforeach
endif
