/**
 * Flight recordings, through the JDK's reader and our one mapping. Start at {@link
 * io.shadowheap.formats.recording.RecordingReader}.
 */
@NullMarked
package io.shadowheap.formats.recording;

import org.jspecify.annotations.NullMarked;
