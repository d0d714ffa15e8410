#pragma once

#include <filesystem>

#include "sim/body.hpp"

namespace strider {

/// A body that is being drawn, with its file and its earlier states.
class Draft {
 public:
  /// Reads the file, or begins with `otherwise` if there is none.
  Draft(std::filesystem::path file, Body otherwise);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] bool is_saved() const { return body_ == saved_; }

  /// Unless it `continues` the change before, as a drag does, undo() comes back to here.
  void change(Body body, bool continues = false);
  void undo();
  void redo();

  /// Comments above the body stay. The file as it was opened is kept under its name and "~", since
  /// other comments are lost. A failure is a std::system_error.
  void save();

 private:
  std::filesystem::path file_;
  std::string heading_;
  bool needs_backup_ = false;
  Body body_;
  Body saved_;
  std::vector<Body> earlier_;
  std::vector<Body> later_;
};

/// The body with a copy of the limb that begins at `node`, reflected about the node that it hangs
/// from. Nothing if it hangs from none.
std::optional<Body> with_mirrored_limb(Body body, int node);

}  // namespace strider
