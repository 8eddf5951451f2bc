project('count', 'c')
executable('count', 'count.c', dependencies: dependency('vkhist'))
