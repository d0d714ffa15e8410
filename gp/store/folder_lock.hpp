#pragma once

#include <filesystem>
#include <string_view>

namespace strider {

/// Holds a folder against other processes for as long as it lives. A folder that is in use is an
/// InputError.
///
/// The kernel drops a flock when its process dies, so a killed run never blocks its resume. Some
/// cluster file systems have no flock, or have it on some machines only. So each holder also leaves
/// a claim, an empty file that is named after its process, and then looks for those of others.
class FolderLock {
 public:
  static constexpr const char* file_name = "lock";

  /// Whether this is the name of the lock's file or of a claim.
  static bool owns(std::string_view name);

  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  void take(const std::filesystem::path& folder);
  void release() const;

  int file_ = -1;
  std::filesystem::path claim_;
};

}  // namespace strider
