files_deps = [gio_dep, gst_video_dep]

files_lib = static_library('noveltyfiles', 'decode.c', 'folder.c', dependencies: files_deps)

files_dep = declare_dependency(link_with: files_lib, include_directories: '..', dependencies: files_deps)
