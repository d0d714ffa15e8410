// Box2D reads the clock some twenty times in every step, for a profile that nothing here uses,
// and that takes a sixth of a walker's time. These definitions stand in for Box2D's own.
// They affect the whole program, so they are not in the library: the target
// strider::untimed_box2d adds them.

#include <box2d/b2_timer.h>

b2Timer::b2Timer() = default;
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const { return 0; }
