installed_elements = ['saliencymap', 'hsihistogram', 'gwrnovelty', 'banditselect', 'novelty-overlay', 'noveltylog']
if onnx_dep.found()
  installed_elements += 'cnnembed'
endif

# Name, further suites, arguments.
script_tests = [
  ['test_footage'],
  ['test_install', [], [find_program('meson').full_path(), meson.project_build_root(), installed_elements]],
  ['test_paper_figures'],
  ['test_pipelines'],
  ['test_search'],
  ['test_approaches', ['full']],
  ['test_demo', ['full']],
  ['test_real_footage', ['full']],
]
if onnx_dep.found() and onnx_python.found()
  script_tests += [['test_cnnembed', [], tiny_networks]]
endif
if curl_dep.found() and onnx_python.found()
  script_tests += [['test_network']]
  if onnx_dep.found()
    script_tests += [['test_real_networks', ['full']]]
  endif
endif

foreach entry : script_tests
  test(entry[0], python,
    args: [files(entry[0] + '.py'), entry.get(2, [])],
    suite: ['scripts'] + entry.get(1, []),
    env: script_env,
    depends: [plugins, arena_footage, novelty_tool],
    timeout: 1800)
endforeach
