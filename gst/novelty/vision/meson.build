orcc = [find_program('orcc', native: true), '--include', 'glib.h', '-o', '@OUTPUT@', '@INPUT@']
vision_orc = files('visionorc.orc')
vision_orc_h = custom_target(input: vision_orc, output: 'visionorc.h', command: orcc + '--header')
vision_orc_c = custom_target(input: vision_orc, output: 'visionorc.c', command: orcc + '--implementation')
vision_deps = [gst_video_dep, orc_dep, m_dep]

# A library of its own, as orcc writes code that our warnings do not suit.
vision_orc_lib = static_library('noveltyvisionorc', vision_orc_c,
  dependencies: vision_deps,
  override_options: ['warning_level=0'],
  c_args: '-w')

vision_lib = static_library('noveltyvision',
  'blocks.c',
  'channels.c',
  'colours.c',
  'gabor.c',
  'grid-light.c',
  'grid.c',
  'hue.c',
  'normalise.c',
  'objects.c',
  'plane.c',
  'pyramid.c',
  'resample.c',
  'saliency.c',
  'scales.c',
  'shrink.c',
  'sight.c',
  'taps.c',
  'winners.c',
  vision_orc_h,
  link_with: vision_orc_lib,
  dependencies: vision_deps)

vision_dep = declare_dependency(
  sources: vision_orc_h,
  link_with: vision_lib,
  include_directories: '..',
  dependencies: vision_deps)
