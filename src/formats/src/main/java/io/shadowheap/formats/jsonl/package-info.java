/**
 * The events as JSON Lines, which docs/json-lines.md describes. Start at {@link
 * io.shadowheap.formats.jsonl.JsonLinesReader}.
 */
@NullMarked
package io.shadowheap.formats.jsonl;

import org.jspecify.annotations.NullMarked;
