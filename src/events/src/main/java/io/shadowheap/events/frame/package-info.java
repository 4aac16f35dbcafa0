/**
 * Events as bytes: {@link io.shadowheap.events.frame.FrameWriter} packs them into frames, and {@link
 * io.shadowheap.events.frame.FrameReader} unpacks them. {@link io.shadowheap.events.frame.FrameHeader} draws the layout.
 */
@NullMarked
package io.shadowheap.events.frame;

import org.jspecify.annotations.NullMarked;
