/**
 * Sends files through Kafka as runs, whole or not at all. Start at {@link io.shadowheap.service.imports.FileImport},
 * which the command uses too.
 */
@NullMarked
package io.shadowheap.service.imports;

import org.jspecify.annotations.NullMarked;
