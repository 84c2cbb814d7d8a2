// Compiled twice: with the right DESCRIPTOR, and with a wrong one, which must fail.

#include "hotprims/native_method.hpp"

void sleep_for(JNIEnv* env, jclass type, jlong millis);

[[maybe_unused]] constexpr auto kRow = hotprims::native_method<&sleep_for>("sleep", DESCRIPTOR);
