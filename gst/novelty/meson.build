subdir('vision')
subdir('memory')

plugins += library('gstnovelty',
  'gstgwrnovelty.c',
  'gsthsihistogram.c',
  'gstsaliencymap.c',
  'gwrignore.c',
  'gwrproperties.c',
  'gwrresults.c',
  'plugin.c',
  'salientregions.c',
  dependencies: [novelty_dep, gst_base_dep, memory_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
