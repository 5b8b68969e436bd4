project('gst-novelty', 'c',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.61',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'])

cc = meson.get_compiler('c')
gst_required = '>= 1.20'

gio_dep = dependency('gio-2.0', version: '>= 2.66')
gst_dep = dependency('gstreamer-1.0', version: gst_required)
gst_base_dep = dependency('gstreamer-base-1.0', version: gst_required)
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_required)
orc_dep = dependency('orc-0.4', version: '>= 0.4.32')
m_dep = cc.find_library('m', required: false)

add_project_arguments(
  '-DPACKAGE="@0@"'.format(meson.project_name()),
  '-DVERSION="@0@"'.format(meson.project_version()),
  '-DGST_PACKAGE_ORIGIN="Unknown package origin"',
  cc.get_supported_arguments(
    '-Wmissing-prototypes', '-Wshadow', '-Wvla', '-Wno-unused-parameter',
    '-fvisibility=hidden',
    # Lets sqrtf() and comparisons vectorise; neither changes a result.
    '-fno-math-errno', '-fno-trapping-math',
    # Fused multiply-adds would make scores depend on the processor.
    '-ffp-contract=off'),
  language: 'c')

plugins_install_dir = get_option('libdir') / 'gstreamer-1.0'
# Finds our library in any prefix, with no ldconfig or LD_LIBRARY_PATH.
plugins_rpath = '$ORIGIN/..'
plugins = []

subdir('gst-libs/gst/novelty')
subdir('gst/novelty')
subdir('ext')
subdir('tools')
subdir('demo')

plugin_dirs = []
foreach plugin : plugins
  plugin_dirs += import('fs').parent(plugin.full_path())
endforeach
devenv = environment()
devenv.prepend('GST_PLUGIN_PATH', plugin_dirs)
meson.add_devenv(devenv)

gst_check_dep = dependency('gstreamer-check-1.0', version: gst_required, required: get_option('tests'))
if gst_check_dep.found()
  subdir('tests')
endif
