/** The only classes that the application can see: {@link io.shadowheap.agent.boot.AgentMain} loads the rest in isolation. Depends on nothing of ours. */
@NullMarked
package io.shadowheap.agent.boot;

import org.jspecify.annotations.NullMarked;
