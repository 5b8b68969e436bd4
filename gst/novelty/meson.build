subdir('vision')

plugins += library('gstnovelty',
  'gsthsihistogram.c',
  'gstsaliencymap.c',
  'plugin.c',
  'salientregions.c',
  dependencies: [novelty_dep, gst_base_dep, vision_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
