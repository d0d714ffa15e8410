#pragma once

namespace strider {

/// From here on SIGINT and SIGTERM ask searches to stop, a closed terminal or pipe goes unnoticed,
/// and a limit on file size is an error in place of a kill.
void catch_signals();

/// The signal that asked for a stop, or 0.
int stop_signal();

}  // namespace strider
