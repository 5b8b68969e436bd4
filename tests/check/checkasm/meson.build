checkasm = executable('checkasm',
  'blend.c',
  'detector.c',
  'grid.c',
  'main.c',
  'orc.c',
  'saliency.c',
  'shrink.c',
  dependencies: [scenes_dep, memory_dep, blend_dep])

test('checkasm', checkasm, args: [vision_orc, blend_orc], timeout: 300)
test('checkasm_notices_fallback', checkasm,
  args: ['--only', 'none', vision_orc],
  env: {'ORC_CODE': 'backup'},
  should_fail: true)
benchmark('checkasm', checkasm, args: '--bench', timeout: 300)
