subdir('vision')
subdir('memory')
subdir('bandit')
subdir('files')

plugins += library('gstnovelty',
  'banditmap.c',
  'banditmessages.c',
  'banditmission.c',
  'banditproperties.c',
  'gstbanditselect.c',
  'gstgwrnovelty.c',
  'gsthsihistogram.c',
  'gstsaliencymap.c',
  'gwrignore.c',
  'gwrproperties.c',
  'gwrresults.c',
  'messages.c',
  'plugin.c',
  'salientregions.c',
  dependencies: [novelty_dep, gst_base_dep, bandit_dep, files_dep, memory_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
