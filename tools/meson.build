tool_sources = ['main.c', 'progress.c']
tool_deps = [novelty_dep, gio_dep]
tool_args = []

curl_dep = dependency('libcurl', required: get_option('curl'))
export_source_dir = meson.current_source_dir() / 'export'
if curl_dep.found()
  export_dir = get_option('prefix') / get_option('datadir') / meson.project_name() / 'export'
  install_data('export/architectures.py', 'export/export.py', 'export/graph.py', install_dir: export_dir)
  meson.add_devenv({'GST_NOVELTY_EXPORT_DIR': export_source_dir})
  tool_sources += ['download.c', 'network.c']
  tool_deps += [catalogue_dep, curl_dep]
  tool_args += ['-DHAVE_CURL', '-DEXPORT_DIR="@0@"'.format(export_dir), '-DPYTHON="@0@"'.format(get_option('python'))]
endif

if json_dep.found()
  trials_dep = declare_dependency(sources: 'trials.c', include_directories: '.', dependencies: json_dep)
  tool_sources += ['cache.c', 'figures.c', 'search.c', 'simulator.c', 'views.c']
  tool_deps += [bandit_dep, files_dep, trials_dep]
  tool_args += '-DHAVE_JSON'
endif

novelty_tool = executable('gst-novelty', tool_sources,
  c_args: tool_args,
  dependencies: tool_deps,
  install: true,
  install_rpath: '$ORIGIN/..' / get_option('libdir'))
