# SPDX-License-Identifier: LGPL-2.1-or-later

# Both programs compute d = (s * a + d * (255 - a)) / 255, rounded to nearest.
# The division is spelt out because div255w rounds differently on each target.

.function novelty_orc_blend
.flags 2d
.dest 1 d guint8
.source 1 s guint8
.param 2 alpha
.param 2 rest
.temp 2 over
.temp 2 under

convubw over, s
mullw over, over, alpha
convubw under, d
mullw under, under, rest
addw over, over, under
addw over, over, 128
shruw under, over, 8
addw over, over, under
convhwb d, over


.function novelty_orc_blend_masked
.flags 2d
.dest 1 d guint8
.source 1 s guint8
.source 1 mask guint8
.temp 2 alpha
.temp 2 over
.temp 2 under

convubw alpha, mask
convubw over, s
mullw over, over, alpha
xorw alpha, alpha, 255
convubw under, d
mullw under, under, alpha
addw over, over, under
addw over, over, 128
shruw under, over, 8
addw over, over, under
convhwb d, over
