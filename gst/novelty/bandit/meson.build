bandit_deps = [novelty_dep, m_dep]

bandit_lib = static_library('noveltybandit',
  'bayes.c',
  'evidence.c',
  'explore-commit.c',
  'look.c',
  'search.c',
  'sweep.c',
  'template.c',
  'tile.c',
  'tracks.c',
  dependencies: bandit_deps)

bandit_dep = declare_dependency(link_with: bandit_lib, include_directories: '..', dependencies: bandit_deps)
