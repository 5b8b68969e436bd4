# Not under the feature, so that checkasm has the kernels in a cross build too.
blend_orc = files('blendorc.orc')
blend_orc_h = custom_target(input: blend_orc, output: 'blendorc.h', command: orcc + '--header')
blend_orc_c = custom_target(input: blend_orc, output: 'blendorc.c', command: orcc + '--implementation')
blend_dep = declare_dependency(
  sources: blend_orc_h,
  include_directories: '.',
  link_with: static_library('noveltyblendorc', blend_orc_c, dependencies: [gst_dep, orc_dep], c_args: '-w'))

pango_dep = dependency('pangocairo', version: '>= 1.44', required: get_option('pango'))
if not pango_dep.found()
  subdir_done()
endif

plugins += library('gstnoveltypango',
  'canvas.c',
  'font.c',
  'gstnoveltyoverlay.c',
  'heat-map.c',
  'painter.c',
  'pixel-layout.c',
  'plugin.c',
  'trace.c',
  dependencies: [ext_dep, blend_dep, pango_dep, m_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
