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
