#pragma once

#include "sim/episode.hpp"
#include "sim/rig.hpp"

namespace strider {

/// Reads a rig's sensors for its programs.
class SensorReader {
 public:
  /// Further sensors take time, so only those are read that `programs` use, unless `reads_all`.
  /// `rig` must outlive the reader.
  SensorReader(const Rig& rig, const Code& programs, bool reads_all);

  /// Fills in a frame for its time. Its outputs must be those of the step before, or none.
  void read(Frame& frame) const;

 private:
  void read_further(Frame& frame, Vector2 below) const;

  const Rig& rig_;
  SensorLayout at_;
  std::vector<int> further_;  ///< the inputs to read, beyond the lecture's
};

}  // namespace strider
