#pragma once

#include <span>

#include "render/camera.hpp"
#include "sim/episode.hpp"

namespace strider {

/// The stick figure, with a halo round a foot that touches the ground. With `strength` below 1 it
/// fades into the sky.
void draw_figure(Scene& scene, const Camera& camera, const Physics& physics, const Frame& frame,
                 Color body, double strength = 1);

/// An arrow at each foot: away from the body for a push, towards it for a pull.
void draw_pushes(Scene& scene, const Camera& camera, const Physics& physics, const Frame& frame);

/// The body's path through `frames`, fading towards the first.
void draw_trail(Scene& scene, const Camera& camera, const Physics& physics,
                std::span<const Frame> frames, Color color);

/// A mark in its leg's colour wherever a foot came down.
void draw_footprints(Scene& scene, const Camera& camera, const Physics& physics,
                     std::span<const Frame> frames);

}  // namespace strider
