subdir('check')
