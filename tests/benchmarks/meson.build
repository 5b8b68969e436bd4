measure_pipeline = executable('measure-pipeline',
  'measure-pipeline.c', 'workloads.c',
  dependencies: novelty_dep)
measuring = {'env': script_env, 'depends': [plugins, arena_footage, measure_pipeline], 'timeout': 900}

foreach part : ['peers', 'scaling', 'overlay', 'formats', 'elements', 'memory']
  benchmark(part, python, args: [files('benchmark.py'), part], kwargs: measuring)
endforeach

test('test_memory', python, args: files('test_memory.py'), suite: ['scripts', 'full'], kwargs: measuring)
