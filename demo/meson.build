arena_footage = executable('arena-footage',
  'arena-footage.c', 'camera.c', 'decor.c', 'texture.c',
  dependencies: [dependency('glib-2.0'), m_dep])

arena_footage_dir = meson.current_build_dir()
demo_env = environment()
demo_env.prepend('PATH', arena_footage_dir)
meson.add_devenv(demo_env)
