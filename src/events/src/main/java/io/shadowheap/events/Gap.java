package io.shadowheap.events;

/**
 * Events were lost here. The engine drops its outstanding samples, and ignores walks until a baseline. An exact stream
 * or a dump cannot go on after one.
 */
public record Gap(String cause) implements Event {}
