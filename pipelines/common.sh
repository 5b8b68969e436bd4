#!/usr/bin/env bash
# SPDX-License-Identifier: LGPL-2.1-or-later
# Sourced by the scripts in this folder.

fail() {
  echo "$*" >&2
  exit 2
}

# gst-launch parses its arguments again, so a path needs quotes of its own.
quote() {
  printf '"%s"' "$(realpath -ms -- "$1" | sed 's/["\\]/\\&/g')"
}

# Fails if the file $1, which is about to be written, is one of the others.
refuse_to_overwrite() {
  local input
  for input in "${@:2}"; do
    [[ ! $1 -ef $input ]] || fail "Will not overwrite the input $input"
  done
}

# Sets $detector from $1, and succeeds if that used up the argument.
# shellcheck disable=SC2034
choose_detector() {
  detector=(saliencymap ! hsihistogram ! gwrnovelty)
  [[ $1 == --paper ]] && detector=(saliencymap ! hsihistogram regions=salient ! gwrnovelty)
}

# Becomes gst-launch, with the option $1 and the elements after it between
# $SOURCE and the overlay on $SINK.
watch_camera() {
  local source sink
  read -ra source <<<"${SOURCE:-v4l2src}"
  read -ra sink <<<"${SINK:-autovideosink sync=false}"

  # The leaky queue drops frames rather than let the picture fall behind.
  exec gst-launch-1.0 "$1" -e \
    "${source[@]}" ! decodebin ! queue leaky=downstream max-size-buffers=2 ! videoconvert ! \
    "${@:2}" ! novelty-overlay ! videoconvert ! "${sink[@]}"
}
