/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "network.h"
#include "catalogue.h"
#include "tensor.h"

#include <onnxruntime_c_api.h>

#define IDENTITY_LENGTH 16
/* Bounds the memory that a file can make us allocate. */
#define MAX_SIDE 4096

struct _NoveltyNetwork
{
  const OrtApi *ort;
  OrtAllocator *allocator;
  OrtEnv *env;
  OrtSession *session;
  OrtModelMetadata *metadata;
  gchar *name, *identity, *input;
  GPtrArray *outputs;
  gint width, height; /* of the input, or 0 where it is free */
};

/* Takes @status, and turns a failure into @error. */
static gboolean
check (const NoveltyNetwork *self, OrtStatus *status, GError **error)
{
  if (!status)
    return TRUE;
  g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_FAILED,
      "ONNX Runtime cannot use the network \"%s\": %s", self->name,
      self->ort->GetErrorMessage (status));
  self->ort->ReleaseStatus (status);
  return FALSE;
}

#define TRY(function, ...) \
  check (self, self->ort->function (__VA_ARGS__), error)

static gchar *
take_string (const NoveltyNetwork *self, gchar *string)
{
  gchar *copy = g_strdup (string);

  self->allocator->Free (self->allocator, string);
  return copy;
}

static gboolean
read_shape (const NoveltyNetwork *self, const OrtTensorTypeAndShapeInfo *info,
    NoveltyTensor *tensor, GError **error)
{
  ONNXTensorElementDataType type;

  if (!TRY (GetTensorElementType, info, &type) ||
      !TRY (GetDimensionsCount, info, &tensor->rank) ||
      !TRY (GetDimensions, info, tensor->shape, G_N_ELEMENTS (tensor->shape)))
    return FALSE;
  if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "The network \"%s\" must take and give 32-bit floats.", self->name);
  return type == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
}

static gboolean
read_input (NoveltyNetwork *self, GError **error)
{
  OrtTypeInfo *type = NULL;
  const OrtTensorTypeAndShapeInfo *info = NULL;
  NoveltyTensor input = { 0 };
  gchar *name;
  size_t count;
  gboolean read = TRY (SessionGetInputCount, self->session, &count) &&
      TRY (SessionGetInputTypeInfo, self->session, 0, &type) &&
      TRY (CastTypeInfoToTensorInfo, type, &info) &&
      (!info || read_shape (self, info, &input, error));

  self->ort->ReleaseTypeInfo (type);
  if (!read)
    return FALSE;
  if (count != 1 || input.rank != 4 || input.shape[0] > 1 ||
      (input.shape[1] >= 0 && input.shape[1] != 3) ||
      MAX (input.shape[2], input.shape[3]) > MAX_SIDE) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS,
        "The network \"%s\" must have one input, of the shape 1 x 3 x height "
        "x width, with sides of at most %d.",
        self->name, MAX_SIDE);
    return FALSE;
  }
  self->height = (gint) MAX (input.shape[2], 0);
  self->width = (gint) MAX (input.shape[3], 0);
  if (!TRY (SessionGetInputName, self->session, 0, self->allocator, &name))
    return FALSE;
  self->input = take_string (self, name);
  return TRUE;
}

static gboolean
read_outputs (NoveltyNetwork *self, GError **error)
{
  size_t count;
  gchar *name;

  if (!TRY (SessionGetOutputCount, self->session, &count))
    return FALSE;
  /* Asking for the first reports a network that has none. */
  for (size_t i = 0; i < MAX (count, 1); i++) {
    if (!TRY (SessionGetOutputName, self->session, i, self->allocator, &name))
      return FALSE;
    g_ptr_array_add (self->outputs, take_string (self, name));
  }
  return TRUE;
}

static gboolean
start_session (
    NoveltyNetwork *self, const gchar *path, guint threads, GError **error)
{
  OrtSessionOptions *options = NULL;
  /* Errors are returned, so the runtime need not print them too. */
  gboolean started =
      TRY (CreateEnv, ORT_LOGGING_LEVEL_FATAL, PACKAGE, &self->env) &&
      TRY (DisableTelemetryEvents, self->env) &&
      TRY (GetAllocatorWithDefaultOptions, &self->allocator) &&
      TRY (CreateSessionOptions, &options) &&
      TRY (SetIntraOpNumThreads, options, (gint) threads) &&
      /* Idle threads would burn a core each between frames. */
      TRY (AddSessionConfigEntry, options, "session.intra_op.allow_spinning",
          "0") &&
      TRY (CreateSession, self->env, path, options, &self->session) &&
      TRY (SessionGetModelMetadata, self->session, &self->metadata);

  self->ort->ReleaseSessionOptions (options);
  return started;
}

NoveltyNetwork *
novelty_network_open (const gchar *name, guint threads, GError **error)
{
  const OrtApi *ort = OrtGetApiBase ()->GetApi (ORT_API_VERSION);

  if (!ort) {
    g_set_error (error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_INIT,
        "ONNX Runtime %s is older than the one this plugin was built with.",
        OrtGetApiBase ()->GetVersionString ());
    return NULL;
  }

  g_autofree gchar *path = novelty_catalogue_resolve (name, error);
  g_autoptr (GMappedFile) file =
      path ? g_mapped_file_new (path, FALSE, error) : NULL;

  if (!file)
    return NULL;

  g_autoptr (GBytes) contents = g_mapped_file_get_bytes (file);
  g_autoptr (NoveltyNetwork) self = g_new0 (NoveltyNetwork, 1);

  self->ort = ort;
  self->name = g_strdup (name);
  self->outputs = g_ptr_array_new_with_free_func (g_free);
  if (!start_session (self, path, threads, error) ||
      !read_input (self, error) || !read_outputs (self, error))
    return NULL;
  self->identity = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  self->identity[IDENTITY_LENGTH] = '\0';
  return g_steal_pointer (&self);
}

void
novelty_network_free (NoveltyNetwork *self)
{
  self->ort->ReleaseModelMetadata (self->metadata);
  self->ort->ReleaseSession (self->session);
  self->ort->ReleaseEnv (self->env);
  g_ptr_array_unref (self->outputs);
  g_free (self->name);
  g_free (self->identity);
  g_free (self->input);
  g_free (self);
}

const gchar *
novelty_network_get_identity (const NoveltyNetwork *self)
{
  return self->identity;
}

gint
novelty_network_get_hint (
    const NoveltyNetwork *self, const gchar *key, gint otherwise)
{
  gchar *found = NULL;
  guint64 hint = otherwise;

  if (check (self,
          self->ort->ModelMetadataLookupCustomMetadataMap (
              self->metadata, self->allocator, key, &found),
          NULL) &&
      found) {
    g_autofree gchar *text = take_string (self, found);

    g_ascii_string_to_unsigned (text, 10, 1, MAX_SIDE, &hint, NULL);
  }
  return (gint) hint;
}

gboolean
novelty_network_has_output (const NoveltyNetwork *self, const gchar *name)
{
  return g_ptr_array_find_with_equal_func (
      self->outputs, name, g_str_equal, NULL);
}

void
novelty_network_fit_size (const NoveltyNetwork *self, gint *width, gint *height)
{
  *width = self->width ? self->width : MIN (*width, MAX_SIDE);
  *height = self->height ? self->height : MIN (*height, MAX_SIDE);
}

gboolean
novelty_network_run (NoveltyNetwork *self, const NoveltyImage *input,
    const gchar *output, NoveltyFeatures *features, GError **error)
{
  const int64_t shape[] = { 1, 3, input->height, input->width };
  gsize size = sizeof (gfloat) * 3 * input->height * input->width;
  const gchar *from = self->input,
              *to = output ? output : self->outputs->pdata[0];
  g_autofree gfloat *planes = novelty_tensor_from_image (input);
  OrtValue *in = NULL, *out = NULL;
  OrtTensorTypeAndShapeInfo *info = NULL;
  NoveltyTensor tensor = { 0 };
  gboolean ran =
      TRY (CreateTensorWithDataAsOrtValue,
          self->allocator->Info (self->allocator), planes, size, shape,
          G_N_ELEMENTS (shape), ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, &in) &&
      TRY (Run, self->session, NULL, &from, (const OrtValue **) &in, 1, &to, 1,
          &out) &&
      TRY (GetTensorTypeAndShape, out, &info) &&
      read_shape (self, info, &tensor, error) &&
      TRY (GetTensorMutableData, out, (void **) &tensor.values) &&
      novelty_tensor_to_features (&tensor, input, features, error);

  self->ort->ReleaseTensorTypeAndShapeInfo (info);
  self->ort->ReleaseValue (in);
  self->ort->ReleaseValue (out);
  return ran;
}
