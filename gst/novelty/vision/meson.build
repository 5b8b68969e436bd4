vision_dep = declare_dependency(include_directories: '..', dependencies: [gst_video_dep, orc_dep, m_dep])
