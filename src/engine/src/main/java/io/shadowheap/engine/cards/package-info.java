/**
 * Finds the old objects that point into the regions being collected, without walking the old generation. Start at {@link
 * io.shadowheap.engine.cards.CardScan}. Depends on {@code heap}, {@code work}, and {@code mark} for what is dead.
 */
@NullMarked
package io.shadowheap.engine.cards;

import org.jspecify.annotations.NullMarked;
