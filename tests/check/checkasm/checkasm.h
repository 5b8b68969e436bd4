/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Checks each kernel against a plain reference, and times it.
 *
 * To add kernels, write a file with a table of them, and name the table here
 * and in main.c. */

#pragma once

#include <glib.h>

typedef struct _Trial Trial;

typedef struct
{
  const gchar *name;
  /* Makes input, runs the kernel inside TRIAL_RUN() and calls trial_expect().
   */
  void (*check) (Trial *trial);
} Kernel;

/* Each ends with an empty entry. */
extern const Kernel shrink_kernels[], saliency_kernels[], blend_kernels[],
    grid_kernels[], detector_kernels[];

/* Input comes from these alone, which makes it the same on every machine as
 * long as no expression calls two of them. */

/* Any number from @least to @most; but @typical when timing. */
gint trial_size (Trial *trial, gint least, gint most, gint typical);
/* A sample from 0 to @most. Trials take turns at noise, at the two extremes
 * mixed, and at each extreme alone. */
gint trial_sample (Trial *trial, gint most);
void trial_fill (Trial *trial, guint8 *bytes, gsize length);

/* Runs the next statement once, or when timing over and over. */
#define TRIAL_RUN(trial) while (trial_again (trial))
gboolean trial_again (Trial *trial);

/* Fails the kernel unless @got is within @tolerance of @expected. */
void trial_expect (
    Trial *trial, gdouble got, gdouble expected, gdouble tolerance);

/* Whether every program in an ORC source file runs as vector code. */
gboolean check_orc_file (const gchar *path);
