# Android 7.0 and later on ANDROID_ABI, with the NDK that ANDROID_NDK_HOME names.
if(NOT EXISTS "$ENV{ANDROID_NDK_HOME}/build/cmake/android.toolchain.cmake")
    message(FATAL_ERROR "Set ANDROID_NDK_HOME to the folder of an NDK, version 28 or later.")
endif()
set(ANDROID_PLATFORM android-24)
set(ANDROID_STL c++_static) # For its headers. Nothing of it is linked.
include("$ENV{ANDROID_NDK_HOME}/build/cmake/android.toolchain.cmake")
