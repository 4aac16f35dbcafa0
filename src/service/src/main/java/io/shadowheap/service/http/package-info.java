/**
 * What all resources share: who may call them, and how errors and JSON are written.
 */
@NullMarked
package io.shadowheap.service.http;

import org.jspecify.annotations.NullMarked;
