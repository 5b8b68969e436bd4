# gst-novelty fetches networks with or without the runtime.
catalogue_dep = declare_dependency(sources: 'catalogue.c', include_directories: '.')

onnx_dep = dependency('libonnxruntime', version: '>= 1.16', include_type: 'system', required: get_option('onnx'))
if not onnx_dep.found()
  subdir_done()
endif

plugins += library('gstnoveltyonnx',
  'embedding.c',
  'gstcnnembed.c',
  'network.c',
  'patches.c',
  'plugin.c',
  'tensor.c',
  dependencies: [ext_dep, catalogue_dep, onnx_dep, vision_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
