project('sums', 'c', 'cuda', default_options: ['warning_level=2'])

executable('sum', 'main.c', 'scale.cu', 'sum.cu', cuda_args: '-rdc=true', dependencies: dependency('cuda', version: '>=12'))
