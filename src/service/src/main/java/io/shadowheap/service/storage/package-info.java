/**
 * Stores plain records in PostgreSQL, a column for each component, with lists as parallel arrays. Start at {@link
 * io.shadowheap.service.storage.RecordTable}. Knows no record of ours.
 */
@NullMarked
package io.shadowheap.service.storage;

import org.jspecify.annotations.NullMarked;
