#pragma once

/// Files that the build embeds, through page_assets.cpp.in.
namespace strider::page_assets {

extern const char* const style;
extern const char* const script;
extern const char* const chart_library;

}  // namespace strider::page_assets
