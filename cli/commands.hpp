#pragma once

#include "gp/app/command.hpp"

namespace strider {

inline const Argument walkers_argument{"FILE", "walker files, or folders of runs",
                                       Argument::Takes::many, true};
inline const Argument seconds_argument{"--seconds",
                                       "the length of an episode (default: the file's)"};

Command breed_command();
Command draw_command();
Command evolve_command();
Command film_command();
Command replay_command();
Command score_command();
Command show_command();

}  // namespace strider
