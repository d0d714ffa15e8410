#pragma once

// Chooses at run time among the copies of a function that Highway compiles for each width of
// vector. Include this before any of Highway's headers. Highway's own dispatch is not used, since
// it needs its shared library, which spends 5 ms of every start on calibrating a timer.
//
// A result must not depend on the width: add in a fixed order, and use no fused multiply-add.

// Highway's own assertions call into that library.
#define HWY_IS_DEBUG_BUILD 0

#ifdef __x86_64__
// Only the copies that are called. The targets newer than AVX3 have the bits below it.
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3 | HWY_SSE4)
// Otherwise -march=native leaves out the copies that are narrower than this processor's.
#define HWY_COMPILE_ALL_ATTAINABLE
/// The copy of a function in HWY_NAMESPACE that suits this processor.
#define STRIDER_WIDEST(function)                                                 \
  (::strider::vector_width == ::strider::VectorWidth::avx512 ? &N_AVX3::function \
   : ::strider::vector_width == ::strider::VectorWidth::avx2 ? &N_AVX2::function \
                                                             : &HWY_STATIC_DISPATCH(function))
#else
#define HWY_COMPILE_ONLY_STATIC
#define STRIDER_WIDEST(function) (&HWY_STATIC_DISPATCH(function))
#endif

#include <cstdint>

namespace strider {

enum class VectorWidth : std::uint8_t { portable, avx2, avx512 };

/// The widest that the processor has. Tests lower it, to show that no result changes.
inline VectorWidth vector_width = [] {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) return VectorWidth::avx512;
  if (__builtin_cpu_supports("x86-64-v3")) return VectorWidth::avx2;
#endif
  return VectorWidth::portable;
}();

}  // namespace strider
