samples = [
  executable('photo', 'photo.c', dependencies: [vkhist_dep, jpeg]),
  executable('recorded', 'recorded.c', dependencies: [vkhist_dep, volk]),
]
