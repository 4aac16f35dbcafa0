package io.shadowheap.engine.report;

/** The instances of all classes of one name. In a dump that cannot be traced, the live figures are 0 and mean nothing. */
public record ClassLiveness(String name, long liveObjects, long liveBytes, long objects, long bytes) {}
