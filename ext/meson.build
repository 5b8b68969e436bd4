# One folder for each element with an outside dependency.
ext_dep = declare_dependency(include_directories: '.', dependencies: [novelty_dep, gst_base_dep])

subdir('json')
subdir('pango')
subdir('onnx')
