#pragma once

#include "gp/app/command.hpp"

namespace strider {

Command evolve_command();
Command score_command();

}  // namespace strider
