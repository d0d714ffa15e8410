#pragma once

#include <span>

#include "render/camera.hpp"
#include "sim/episode.hpp"

namespace strider {

/// How a body is drawn.
struct Looks {
  explicit Looks(Body drawn);

  Body body;
  std::vector<Color> node_colors;  ///< twins differ, so that the eye can follow each limb
  double limb = 1;                 ///< the length of a usual stick, which sets all thicknesses, m
  double width = 0;                ///< as drawn, m
  double extent = 1;               ///< the unit of the room that it needs in a picture, m

  [[nodiscard]] Color color_of(BodyPart part) const;
};

/// The stick figure, with a halo round a node that touches the ground. With `strength` below 1 it
/// fades into the sky.
void draw_figure(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame,
                 Color trunk, double strength = 1);

/// Its sticks and its head, in one colour.
void draw_ghost(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame,
                Color color);

/// An arrow at the first end of each stick: outwards for a push, inwards for a pull.
void draw_pushes(Scene& scene, const Camera& camera, const Looks& looks, const Frame& frame);

/// Node 0's path through `frames`, fading towards the first.
void draw_trail(Scene& scene, const Camera& camera, const Looks& looks,
                std::span<const Frame> frames, Color color);

/// A mark in its node's colour wherever one came down.
void draw_footprints(Scene& scene, const Camera& camera, const Looks& looks,
                     std::span<const Frame> frames);

}  // namespace strider
