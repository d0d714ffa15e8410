#pragma once

namespace strider {

/// From here on SIGINT and SIGTERM ask searches to stop, and a closed terminal goes unnoticed.
void catch_signals();

/// The signal that asked for a stop, or 0.
int stop_signal();

}  // namespace strider
