novelty_headers = files(
  'gstnoveltydescriber.h',
  'gstnoveltymessage.h',
  'gstnoveltymeta.h',
  'gstnoveltyquery.h',
  'novelty-prelude.h',
  'novelty.h',
)
novelty_inc = include_directories('../..')

novelty_lib = library('gstnovelty-1.0',
  'detail.c', 'gstnoveltydescriber.c',
  'gstnoveltymessage.c', 'gstnoveltymeta.c', 'gstnoveltyquery.c',
  include_directories: novelty_inc,
  dependencies: [gst_dep, gst_video_dep, m_dep],
  version: '0.1.0',
  install: true)
install_headers(novelty_headers, subdir: 'gstreamer-1.0/gst/novelty')

import('pkgconfig').generate(novelty_lib,
  name: 'gstreamer-novelty-1.0',
  filebase: 'gstreamer-novelty-1.0',
  description: 'Reads the results of the gst-novelty elements',
  subdirs: 'gstreamer-1.0',
  requires: ['gstreamer-1.0', 'gstreamer-video-1.0'])

novelty_dep = declare_dependency(
  link_with: novelty_lib,
  include_directories: novelty_inc,
  dependencies: [gst_dep, gst_video_dep])
