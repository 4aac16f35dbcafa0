/**
 * The {@code shadowheap} command, with one class for each sub-command. Start at {@link
 * io.shadowheap.cli.Shadowheap}. Only {@code serve} and {@code demo} start Quarkus.
 */
@NullMarked
package io.shadowheap.cli;

import org.jspecify.annotations.NullMarked;
