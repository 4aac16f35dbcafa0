/**
 * How our records are spelled in JSON, for REST, the database and the command alike.
 */
@NullMarked
package io.shadowheap.service.json;

import org.jspecify.annotations.NullMarked;
