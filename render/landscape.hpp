#pragma once

#include "render/camera.hpp"

namespace strider {

/// Fills the camera's area with sky, hills and the ground with its metre marks, and confines the
/// shapes that follow to it. `em` is the size of lettering, in pixels.
void draw_landscape(Scene& scene, const Camera& camera, const Terrain& terrain, double em);

}  // namespace strider
