/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "banditmission.h"
#include "banditmap.h"
#include "banditmessages.h"
#include "files/folder.h"

struct _BanditMission
{
  BanditOrders orders;
  NoveltySearch *search;
  GPtrArray *paths; /* of the queries */
  GArray *announced; /* for each, whether its verdict was posted */
  GArray *arms;
  GPtrArray *pictures; /* the best of each arm, if a map is to be saved */
  guint frames;
};

void
bandit_orders_copy (BanditOrders *to, const BanditOrders *from)
{
  *to = *from;
  to->query = g_strdup (from->query);
  to->map = g_strdup (from->map);
  to->save_map = g_strdup (from->save_map);
}

void
bandit_orders_clear (BanditOrders *orders)
{
  g_free (orders->query);
  g_free (orders->map);
  g_free (orders->save_map);
}

static gboolean
check_orders (const BanditOrders *orders, GError **error)
{
  const gchar *fault = NULL;

  if (orders->query && (orders->map || orders->save_map))
    fault = "Set either \"query\", or \"map\" and \"save-map\", not both.";
  else if (!orders->query &&
      orders->search.policy == NOVELTY_POLICY_EXPLORE_COMMIT)
    fault = "policy=explore-commit never finds anything absent, so it cannot "
            "work on a map.";
  if (fault)
    g_set_error_literal (
        error, GST_LIBRARY_ERROR, GST_LIBRARY_ERROR_SETTINGS, fault);
  return !fault;
}

static void
drop_picture (gpointer picture)
{
  if (picture)
    gst_sample_unref (picture);
}

BanditMission *
bandit_mission_new (const BanditOrders *orders, GstPad *sinkpad, GError **error)
{
  if (!check_orders (orders, error))
    return NULL;

  g_autoptr (GPtrArray) paths = orders->map
      ? novelty_folder_list (orders->map, error)
      : g_ptr_array_new_with_free_func (g_free);

  if (!paths)
    return NULL;
  /* Now, and not when the robot has been all round the room. */
  if (orders->save_map && !novelty_folder_prepare (orders->save_map, error))
    return NULL;
  if (orders->query)
    g_ptr_array_add (paths, g_strdup (orders->query));

  g_autoptr (BanditMission) self = g_new0 (BanditMission, 1);

  bandit_orders_copy (&self->orders, orders);
  self->orders.search.is_map = !orders->query;
  self->orders.search.wants_closeups = orders->save_map != NULL;
  self->search = novelty_search_new (&self->orders.search);
  self->paths = g_ptr_array_ref (paths);
  self->announced = g_array_set_size (
      g_array_new (FALSE, TRUE, sizeof (gboolean)), paths->len);
  self->arms = g_array_new (FALSE, TRUE, sizeof (GstNoveltyArm));
  self->pictures = g_ptr_array_new_with_free_func (drop_picture);
  return bandit_map_load (self->search, paths, sinkpad, error)
      ? g_steal_pointer (&self)
      : NULL;
}

void
bandit_mission_free (BanditMission *self)
{
  bandit_orders_clear (&self->orders);
  novelty_search_free (self->search);
  g_ptr_array_unref (self->paths);
  g_array_unref (self->announced);
  g_array_unref (self->arms);
  g_ptr_array_unref (self->pictures);
  g_free (self);
}

const GArray *
bandit_mission_get_arms (const BanditMission *self)
{
  return self->arms;
}

static void
look_at (BanditMission *self, const BanditScene *scene, guint index)
{
  const NoveltyTrack *track = scene->tracks->arms->pdata[index];
  const GstVideoInfo *info = &scene->frame->info;
  NoveltyArm *arm = novelty_search_arm (self->search, index);
  gboolean is_paper =
      self->orders.search.policy == NOVELTY_POLICY_EXPLORE_COMMIT;

  /* For the paper each frame is a view, but of the chosen arm alone. */
  if (!track->is_whole || (is_paper && (gint) index != self->search->chosen))
    return;
  if (is_paper || track->is_news)
    novelty_search_observe (
        self->search, index, &scene->looks[track->candidate]);
  arm->exhausted |= track->arm.w >= self->orders.near * info->width ||
      track->arm.h >= self->orders.near * info->height;

  if (self->orders.save_map &&
      (track->is_best || !self->pictures->pdata[index])) {
    drop_picture (self->pictures->pdata[index]);
    self->pictures->pdata[index] =
        bandit_map_take_picture (scene->frame, &track->arm);
  }
}

static void
take_advice (NoveltySearch *search, const GArray *advice)
{
  for (guint i = 0; i < MIN (advice->len, search->arms->len); i++) {
    const BanditAdvice *given = &g_array_index (advice, BanditAdvice, i);
    NoveltyArm *arm = novelty_search_arm (search, i);

    arm->cost = given->cost;
    arm->unreachable = given->unreachable;
    arm->exhausted |= given->arrived;
  }
}

static void
update_beliefs (BanditMission *self)
{
  for (guint i = 0; i < self->arms->len; i++) {
    GstNoveltyArm *shown = &g_array_index (self->arms, GstNoveltyArm, i);
    const NoveltyArm *arm = novelty_search_arm (self->search, i);

    shown->belief = arm->belief;
    shown->chosen = (gint) i == self->search->chosen ||
        (self->search->finished && arm->claimed);
  }
}

static gboolean
report (BanditMission *self, GPtrArray *messages, GError **error)
{
  const NoveltySearch *search = self->search;

  update_beliefs (self);
  for (guint i = 0; i < self->paths->len; i++) {
    gboolean *announced = &g_array_index (self->announced, gboolean, i);

    if (novelty_search_query (search, i)->settled && !*announced)
      g_ptr_array_add (messages,
          bandit_verdict_on_query (
              search, self->arms, i, self->paths->pdata[i]));
    *announced = novelty_search_query (search, i)->settled;
  }
  for (guint i = 0;
       search->finished && search->settings.is_map && i < self->arms->len; i++)
    if (!novelty_search_arm (search, i)->claimed)
      g_ptr_array_add (messages, bandit_verdict_on_arm (search, self->arms, i));
  g_ptr_array_add (messages, bandit_selection (search, self->arms));

  return !search->finished || !self->orders.save_map ||
      bandit_map_save (
          self->orders.save_map, search, self->paths, self->pictures, error);
}

gboolean
bandit_mission_step (BanditMission *self, const BanditScene *scene,
    GPtrArray *messages, GError **error)
{
  const GPtrArray *tracks = scene->tracks->arms;

  while (self->search->arms->len < tracks->len)
    novelty_search_add_arm (self->search);
  g_array_set_size (self->arms, tracks->len);
  g_ptr_array_set_size (self->pictures, (gint) tracks->len);
  for (guint i = 0; i < tracks->len; i++)
    g_array_index (self->arms, GstNoveltyArm, i) =
        ((NoveltyTrack *) tracks->pdata[i])->arm;
  if (self->search->finished) {
    update_beliefs (self);
    return TRUE;
  }

  for (guint i = 0; i < tracks->len; i++)
    look_at (self, scene, i);
  take_advice (self->search, scene->advice);
  novelty_search_decide (
      self->search, !scene->is_discovering && !scene->tracks->has_stranger);
  if (++self->frames == self->orders.budget)
    novelty_search_give_up (self->search);
  return report (self, messages, error);
}

gboolean
bandit_mission_end (BanditMission *self, GPtrArray *messages, GError **error)
{
  if (self->search->finished)
    return TRUE;
  novelty_search_give_up (self->search);
  return report (self, messages, error);
}
