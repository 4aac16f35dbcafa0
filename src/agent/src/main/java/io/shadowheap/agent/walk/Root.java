package io.shadowheap.agent.walk;

import io.shadowheap.events.RootKind;
import io.shadowheap.events.StackFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a walk starts.
 *
 * @param thread whose variable it is, if it is one
 * @param stack that thread's frames that hold objects, innermost first
 * @param frame the variable's, or -1
 */
record Root(Object object, RootKind kind, @Nullable Thread thread, List<StackFrame> stack, int frame) {
    static Root of(Object object, RootKind kind) {
        return new Root(object, kind, null, List.of(), -1);
    }
}
