/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "catalogue.h"

#define RESNET18 \
  "Apache-2.0", "timm/resnet18.a1_in1k", \
      "491b427b45c94c7fb0e78b5474cc919aff584bbf", \
      "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612", \
      46807446

const NoveltyCatalogueEntry novelty_catalogue[] = {
  { "resnet18-grid", "ResNet-18's middle stages; the default for the grid",
      RESNET18 },
  { "dinov2-small", "DINOv2; the default for candidates", "Apache-2.0",
      "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056",
      "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
      88249960 },
  { "resnet18", "ResNet-18", RESNET18 },
  { "resnet50", "ResNet-50", "Apache-2.0", "timm/resnet50.a1_in1k",
      "767268603ca0cb0bfe326fa87277f19c419566ef",
      "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb",
      102469840 },
  { "vgg16", "VGG16's 13th convolution, as in the 2023 paper", "BSD-3-Clause",
      "timm/vgg16.tv_in1k", "b8d8aa2dd860af9233c8c67385a8097fd6c35d3f",
      "57b026918159a6bf9faf8405c3a551903768e7138989d9c6224a14227203fad8",
      553432986 },
  { NULL },
};

const NoveltyCatalogueEntry *
novelty_catalogue_find (const gchar *name)
{
  for (const NoveltyCatalogueEntry *entry = novelty_catalogue; entry->name;
       entry++)
    if (g_str_equal (entry->name, name))
      return entry;
  return NULL;
}

gchar *
novelty_catalogue_get_path (const NoveltyCatalogueEntry *entry)
{
  g_autofree gchar *file = g_strconcat (entry->name, ".onnx", NULL);

  return g_build_filename (
      g_get_user_cache_dir (), PACKAGE, "networks", file, NULL);
}

gchar *
novelty_catalogue_resolve (const gchar *name, GError **error)
{
  const NoveltyCatalogueEntry *entry = novelty_catalogue_find (name);
  g_autofree gchar *path =
      entry ? novelty_catalogue_get_path (entry) : g_strdup (name);

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);
  if (entry)
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
        "The network is not here yet. Fetch it with \"gst-novelty network get "
        "%s\".",
        name);
  else
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
        "The network \"%s\" is neither a file nor one of the names that "
        "\"gst-novelty network list\" shows.",
        name);
  return NULL;
}
