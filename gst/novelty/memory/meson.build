memory_deps = [gio_dep, novelty_dep, vision_dep]

memory_lib = static_library('noveltymemory',
  'any-memory.c',
  'blobs.c',
  'clipping.c',
  'codebook.c',
  'detector.c',
  'familiarity.c',
  'field.c',
  'gwr.c',
  'ignore.c',
  'levels.c',
  'matcher.c',
  'model-file.c',
  'model-writer.c',
  'model.c',
  'patch-memory.c',
  'patchwork.c',
  'place-memory.c',
  'places.c',
  'rehearsal.c',
  'stays.c',
  'surprise.c',
  'tracker.c',
  'wide-matcher.c',
  dependencies: memory_deps)

memory_dep = declare_dependency(link_with: memory_lib, dependencies: memory_deps)
