/**
 * G1's predictions, and the policy that rests on them. Start at {@link io.shadowheap.engine.predict.Policy}. It sees only
 * numbers from the stream: no heap, and never our own clock.
 */
@NullMarked
package io.shadowheap.engine.predict;

import org.jspecify.annotations.NullMarked;
