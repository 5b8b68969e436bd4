# SPDX-License-Identifier: LGPL-2.1-or-later

# Keep each program within 8 arrays and 60 instructions: ORC 0.4.33 miscompiles
# larger ones.

# One row of a colour matrix. The components have 7 fractional bits, the factors
# 13 and the offset 4.
.function novelty_orc_mix
.dest 1 mixed guint8
.source 2 first guint16
.source 2 second guint16
.source 2 third guint16
.param 2 first_factor
.param 2 second_factor
.param 2 third_factor
.param 2 offset
.temp 2 sum
.temp 2 term

mulhsw sum, first, first_factor
mulhsw term, second, second_factor
addw sum, sum, term
mulhsw term, third, third_factor
addw sum, sum, term
addw sum, sum, offset
shrsw sum, sum, 4
convsuswb mixed, sum

.function novelty_orc_intensity
.flags 2d
.dest 2 intensity gint16
.source 1 red guint8
.source 1 green guint8
.source 1 blue guint8
.param 2 gain
.temp 2 sum
.temp 2 term

convubw sum, red
convubw term, green
addw sum, sum, term
convubw term, blue
addw sum, sum, term
mullw intensity, sum, gain

# [1 3 3 1] / 8 as averages, which cannot overflow and keep a constant as it is.
.function novelty_orc_reduce_rows
.flags 2d
.dest 2 reduced gint16
.source 2 first gint16
.source 2 second gint16
.source 2 third gint16
.source 2 fourth gint16
.temp 2 inner
.temp 2 outer

avguw inner, second, third
avguw outer, first, fourth
avguw outer, outer, inner
avguw reduced, outer, inner

# The same along a row, whose values are read in pairs.
.function novelty_orc_reduce_columns
.flags 2d
.dest 2 reduced gint16
.source 4 left gint16
.source 4 right gint16
.temp 2 inner
.temp 2 outer
.temp 2 third
.temp 2 fourth

select0lw outer, left
select1lw inner, left
select0lw third, right
select1lw fourth, right
avguw inner, inner, third
avguw outer, outer, fourth
avguw outer, outer, inner
avguw reduced, outer, inner

# Adds map * gain * fraction / 65536.
.function novelty_orc_add_scaled
.dest 2 sum gint16
.source 2 map gint16
.param 2 gain
.param 2 fraction
.temp 2 term

mullw term, map, gain
mulhuw term, term, fraction
addw sum, sum, term

# Multiplies by factor / 2^20, and rounds.
.function novelty_orc_to_bytes
.flags 2d
.dest 1 bytes guint8
.source 2 map gint16
.param 2 factor
.temp 2 scaled

mulhuw scaled, map, factor
addw scaled, scaled, 8
shruw scaled, scaled, 4
convsuswb bytes, scaled

# [1 2 1] / 4.
.function novelty_orc_smooth
.dest 2 smooth gint16
.source 2 before gint16
.source 2 centre gint16
.source 2 after gint16
.temp 2 outer

avguw outer, before, after
avguw smooth, outer, centre

# How far the gradient favours each of four directions over the one across it.
.function novelty_orc_orientations
.dest 2 upright gint16
.dest 2 rising gint16
.dest 2 level gint16
.dest 2 falling gint16
.source 2 left gint16
.source 2 right gint16
.source 2 above gint16
.source 2 below gint16
.temp 2 x
.temp 2 y
.temp 2 sum
.temp 2 difference

subw x, right, left
subw y, below, above
shrsw x, x, 1
shrsw y, y, 1
addw sum, x, y
subw difference, x, y
absw x, x
absw y, y
subusw upright, x, y
subusw level, y, x
absw sum, sum
absw difference, difference
shruw x, sum, 2
subw sum, sum, x
shruw x, difference, 2
subw difference, difference, x
subusw rising, sum, difference
subusw falling, difference, sum

.function novelty_orc_edge_strength
.dest 2 strength gint16
.source 2 left gint16
.source 2 right gint16
.source 2 above gint16
.source 2 below gint16
.temp 2 x
.temp 2 y

subw x, right, left
subw y, below, above
absw x, x
absw y, y
avguw strength, x, y

# The two halves of a difference: where the first is greater, and the second.
.function novelty_orc_rectify
.dest 2 more gint16
.dest 2 less gint16
.source 2 first gint16
.source 2 second gint16

subusw more, first, second
subusw less, second, first

# The two halves of a colour's projection on one axis of the opponent plane.
# The axis has 15 fractional bits, and grey lies at 16384.
.function novelty_orc_hue_axis
.dest 2 towards gint16
.dest 2 away gint16
.source 2 red_green gint16
.source 2 yellow_blue gint16
.param 2 cosine
.param 2 sine
.temp 2 sum
.temp 2 term

subw sum, red_green, 16384
subw term, yellow_blue, 16384
mulhsw sum, sum, cosine
mulhsw term, term, sine
addw sum, sum, term
addw sum, sum, sum
maxsw term, sum, 0
copyw towards, term
subw away, term, sum
