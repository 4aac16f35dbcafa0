package io.shadowheap.events;

import java.util.List;

/**
 * A long-lived object that the JVM's own sampler still saw.
 *
 * @param path from the root to the object, if the recording has it, as {@code Class.field}
 */
public record OldObjectSeen(int classId, int siteId, long bornMicros, List<String> path) implements Event {}
