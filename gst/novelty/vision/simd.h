/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

#if defined(__SANITIZE_THREAD__)
#define NOVELTY_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define NOVELTY_THREAD_SANITIZER
#endif
#endif

/* Compiles a function once for each instruction set and lets the loader pick.
 * Use it on static functions only, with names unique in the plugin: compilers
 * disagree on the linkage of the symbols that it makes.
 *
 * NEON is part of the aarch64 baseline, so Arm needs no clones. The loader
 * picks before ThreadSanitizer has started, which crashes it. */
#if defined(__x86_64__) && defined(__GLIBC__) && \
    !defined(NOVELTY_THREAD_SANITIZER)
#define NOVELTY_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define NOVELTY_VECTORISED
#endif

/* For helpers of such a function: only inlined code is cloned with it. */
#define NOVELTY_INLINE static inline __attribute__ ((always_inline))

/* Before a loop: no iteration reads or writes what another one writes. */
#ifdef __clang__
#define NOVELTY_INDEPENDENT _Pragma ("clang loop vectorize(assume_safety)")
#else
#define NOVELTY_INDEPENDENT _Pragma ("GCC ivdep")
#endif

/* Arithmetic that stays in 16-bit lanes, where C would widen it to int. */

NOVELTY_INLINE gint16
novelty_max16 (gint16 a, gint16 b)
{
  return (gint16) MAX (a, b);
}

NOVELTY_INLINE gint16
novelty_min16 (gint16 a, gint16 b)
{
  return (gint16) MIN (a, b);
}

NOVELTY_INLINE gint16
novelty_abs16 (gint16 value)
{
  return novelty_max16 (value, (gint16) -value);
}

/* @value times @fraction / 65536, rounded down. */
NOVELTY_INLINE gint16
novelty_scale16 (gint16 value, gint16 fraction)
{
  return (gint16) (value * fraction >> 16);
}
