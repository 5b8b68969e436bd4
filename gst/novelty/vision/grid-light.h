/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Takes the light out of a picture. */

#pragma once

#include "plane.h"
#include "pyramid.h"

/* The planes hold NOVELTY_LIGHT_ZERO + NOVELTY_LIGHT_ONE * value. */
#define NOVELTY_LIGHT_ONE 4096
#define NOVELTY_LIGHT_ZERO 16384

/* Cancels the colour and the level of the light, and fills @planes, which are
 * half the picture's size, with the logarithm of intensity and with red-green
 * and yellow-blue relative to intensity. */
void novelty_remove_light (
    NoveltyPlane planes[3], const NoveltyPicture *picture);
