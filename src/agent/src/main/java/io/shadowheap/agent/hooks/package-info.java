/** Puts a call after each allocation in the application's bytecode. Start at {@link io.shadowheap.agent.hooks.Hooks}. */
@NullMarked
package io.shadowheap.agent.hooks;

import org.jspecify.annotations.NullMarked;
