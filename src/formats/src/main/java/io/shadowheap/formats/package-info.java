/**
 * Reads heap dumps, flight recordings, GC logs and JSON Lines as events. Start at {@link
 * io.shadowheap.formats.RunFiles}; each format has a package below this one. Depends on the events and the JFR mapping.
 */
@NullMarked
package io.shadowheap.formats;

import org.jspecify.annotations.NullMarked;
