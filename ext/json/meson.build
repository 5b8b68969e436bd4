json_dep = dependency('json-glib-1.0', version: '>= 1.6', required: get_option('json'))
if not json_dep.found()
  subdir_done()
endif

plugins += library('gstnoveltyjson',
  'gstnoveltylog.c', 'meta-to-json.c', 'plugin.c',
  dependencies: [ext_dep, json_dep, m_dep],
  install: true,
  install_rpath: plugins_rpath,
  install_dir: plugins_install_dir)
