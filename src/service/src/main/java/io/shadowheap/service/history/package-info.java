/**
 * Every run's reports in PostgreSQL, and the REST resources that serve them. {@link
 * io.shadowheap.service.history.RunRecorder} takes reports from an engine and stores them; {@link
 * io.shadowheap.service.history.RunResource} is the first reader. The tables and their views are in {@code
 * db-migrations}.
 */
@NullMarked
package io.shadowheap.service.history;

import org.jspecify.annotations.NullMarked;
