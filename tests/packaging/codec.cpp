// The library of com.example.Codec.

#include <jni.h>

extern "C" JNIEXPORT jint Java_com_example_Codec_version(JNIEnv* /*env*/, jclass /*type*/) {
  return 1;
}
