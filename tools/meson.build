tool_sources = ['main.c']
tool_deps = [novelty_dep, gio_dep]
tool_args = []

novelty_tool = executable('gst-novelty', tool_sources,
  c_args: tool_args,
  dependencies: tool_deps,
  install: true,
  install_rpath: '$ORIGIN/..' / get_option('libdir'))
