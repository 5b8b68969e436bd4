subdir('check')

# `meson test --setup full` adds what is slow or needs ../shared.
add_test_setup('quick', exclude_suites: 'full', is_default: true)
add_test_setup('full')

if json_dep.found() and pango_dep.found()
  python = find_program('python3')
  script_env = environment()
  script_env.set('GST_PLUGIN_PATH_1_0', plugin_dirs)
  script_env.set('GST_REGISTRY', meson.current_build_dir() / 'scripts.registry')
  script_env.set('PYTHONPATH', meson.current_source_dir() / 'scripts')
  script_env.prepend('PATH', arena_footage_dir, meson.project_build_root() / 'tools', meson.current_build_dir() / 'benchmarks')
  script_env.set('GST_NOVELTY_EXPORT_DIR', export_source_dir)
  script_env.set('XDG_CACHE_HOME', meson.current_build_dir() / 'cache')

  subdir('scripts')
  subdir('benchmarks')
endif
