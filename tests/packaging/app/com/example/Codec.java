package com.example;

/** A class for the examples of the tools. Its library is codec.cpp. */
public final class Codec {
  private Codec() {}

  static native int version();
}
