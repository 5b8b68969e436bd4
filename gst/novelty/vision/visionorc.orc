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
