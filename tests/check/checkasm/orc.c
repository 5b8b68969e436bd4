/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* ORC falls back to C without a word, so compile each program as its first call
 * would, and look at the result. */

#include "checkasm.h"

#include <orc/orc.h>
#include <orc/orcparse.h>
#include <stdlib.h>

/* ORC 0.4.33 miscompiles programs beyond these. */
#define MAX_ARRAYS 8
#define MAX_INSTRUCTIONS 59

static void
run_in_c (OrcExecutor *executor)
{
}

static const gchar *
find_fault (OrcProgram *program)
{
  if (program->n_src_vars + program->n_dest_vars > MAX_ARRAYS)
    return "FAILED: too many arrays";
  if (program->n_insns > MAX_INSTRUCTIONS)
    return "FAILED: too many instructions";

  orc_program_set_backup_function (program, run_in_c);
  if (!ORC_COMPILE_RESULT_IS_SUCCESSFUL (orc_program_compile (program)))
    return "FAILED: falls back to C";
  return NULL;
}

gboolean
check_orc_file (const gchar *path)
{
  g_autofree gchar *source = NULL;
  OrcProgram **programs = NULL;
  gint count = 0;

  orc_init ();
  if (g_file_get_contents (path, &source, NULL, NULL))
    count = orc_parse (source, &programs);

  gboolean passed = count > 0;

  if (!passed)
    g_print ("%s FAILED: no ORC programs\n", path);
  for (gint i = 0; i < count; i++) {
    const gchar *fault = find_fault (programs[i]);

    g_print ("%-32s %s\n", orc_program_get_name (programs[i]),
        fault ? fault : "compiles");
    passed &= !fault;
    orc_program_free (programs[i]);
  }
  free (programs);
  return passed;
}
