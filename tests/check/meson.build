# Name, then further sources and dependencies.
check_tests = [
]

results_dep = declare_dependency(sources: 'results.c', include_directories: '.')
check_tests += [['libs/meta', [], [results_dep]], ['generic/elements']]
if pango_dep.found()
  check_tests += [
    ['elements/overlay', 'elements/overlay-harness.c', [results_dep]],
    ['elements/overlay-formats', 'elements/overlay-harness.c', [results_dep]],
  ]
endif
if pango_dep.found() and json_dep.found()
  check_tests += [['pipelines/transport', 'elements/overlay-harness.c', [results_dep]]]
endif
if json_dep.found()
  check_tests += [['elements/noveltylog', [], [results_dep, json_dep]]]
endif

scenes_dep = declare_dependency(
  link_with: static_library('scenes', 'vision/reference.c', 'vision/scenes.c', dependencies: vision_dep),
  include_directories: '.',
  dependencies: vision_dep)
check_tests += [
  ['vision/saliency', [], [scenes_dep]],
  ['vision/shrink', [], [scenes_dep]],
  ['elements/hsihistogram', ['vision/harness.c'], [scenes_dep, results_dep]],
  ['elements/saliencymap', ['vision/harness.c'], [scenes_dep, results_dep]],
]

rig_dep = declare_dependency(
  link_with: static_library('rig',
    'elements/gwrnovelty-camera.c', 'elements/gwrnovelty-files.c', 'elements/gwrnovelty-rig.c', 'vision/harness.c',
    dependencies: [gst_check_dep, novelty_dep, scenes_dep]),
  dependencies: scenes_dep)
foreach part : ['complaints', 'events', 'ignore', 'learning', 'model', 'modes']
  check_tests += [['elements/gwrnovelty-' + part, [], [rig_dep]]]
endforeach
foreach part : ['network', 'parser', 'properties']
  check_tests += [['memory/' + part, [], [memory_dep]]]
endforeach

# Networks of a few random weights, in a cache of the tests' own.
tiny_cache = meson.current_build_dir() / 'cache'
tiny_networks = []
onnx_python = import('python').find_installation(get_option('python'), modules: 'onnx', required: false)
if onnx_dep.found() and onnx_python.found()
  tiny_networks = custom_target(input: 'elements/tiny_networks.py', output: 'cache',
    depend_files: export_source_dir / 'graph.py',
    command: [onnx_python, '-B', '@INPUT@', '@OUTPUT@'],
    env: {'PYTHONPATH': export_source_dir})
  check_tests += [['elements/cnnembed', ['vision/harness.c', tiny_networks], [scenes_dep]]]
elif onnx_dep.found()
  test('elements_cnnembed', find_program('sh'), args: ['-c', 'echo Needs python3-onnx; exit 77'])
endif
subdir('checkasm')

room_dep = declare_dependency(
  link_with: static_library('room', 'bandit/covers.c', 'bandit/room.c', dependencies: [gst_check_dep, novelty_dep, m_dep]),
  include_directories: '.')
check_tests += [
  ['libs/describer'],
  ['bandit/matching', [], [room_dep, bandit_dep]],
  ['bandit/policies', [], [room_dep, bandit_dep]],
  ['elements/banditselect', [], [room_dep]],
  ['elements/banditselect-map', [], [room_dep, files_dep]],
]
if json_dep.found()
  check_tests += [['bandit/trials', [], [trials_dep]]]
endif

foreach entry : check_tests
  name = entry[0].underscorify()
  env = environment()
  env.set('GST_PLUGIN_PATH_1_0', plugin_dirs)
  env.set('GST_REGISTRY', meson.current_build_dir() / name + '.registry')
  env.set('XDG_CACHE_HOME', tiny_cache)
  env.set('TEST_FILES', meson.current_source_dir() / 'files')
  env.set('CK_DEFAULT_TIMEOUT', '120')
  program = executable(name, entry[0] + '.c', entry.get(1, []),
    dependencies: [gst_check_dep, novelty_dep, m_dep] + entry.get(2, []))
  test(name, program, env: env, depends: [plugins, tiny_networks], timeout: 300)
endforeach
