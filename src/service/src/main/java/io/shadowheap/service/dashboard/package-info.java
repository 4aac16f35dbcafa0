/**
 * The dashboard as one file, for {@code analyze --html}. Start at {@link io.shadowheap.service.dashboard.SavedReport}.
 * The pages themselves are in {@code META-INF/resources}. Needs neither Quarkus nor a database.
 */
@NullMarked
package io.shadowheap.service.dashboard;

import org.jspecify.annotations.NullMarked;
