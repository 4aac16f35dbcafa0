package io.shadowheap.agent.walk;

import io.shadowheap.agent.jvm.AgentThread;
import io.shadowheap.agent.jvm.StackLocals;
import io.shadowheap.events.RootKind;
import io.shadowheap.events.StackFrame;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * The roots that Java can see. Only the loaders that are never unloaded are roots: any other is reached through whatever
 * holds it, and its classes and their statics through it.
 */
final class JvmRoots {
    private JvmRoots() {}

    static List<Root> list(Instrumentation instrumentation) {
        List<Root> roots = new ArrayList<>();
        roots.add(Root.of(ClassLoader.getSystemClassLoader(), RootKind.CLASS_LOADER));
        roots.add(Root.of(ClassLoader.getPlatformClassLoader(), RootKind.CLASS_LOADER));
        // Listing all classes would hand us those about to be unloaded, and so keep them for another marking.
        for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
            roots.add(Root.of(type, RootKind.SYSTEM_CLASS));
        }
        for (Thread thread : AgentThread.all()) {
            roots.add(Root.of(thread, RootKind.THREAD_STACK));
        }
        return roots;
    }

    /** Outermost first. */
    static List<Root> localsOf(Thread thread, StackLocals locals) {
        List<StackLocals.Frame> frames = locals.of(thread);
        List<StackFrame> stack = frames.stream().map(StackLocals.Frame::place).toList();
        List<Root> roots = new ArrayList<>();
        for (int frame = frames.size() - 1; frame >= 0; frame--) {
            for (WeakReference<Object> local : frames.get(frame).locals()) {
                Object object = local.get();
                if (object != null) {
                    roots.add(new Root(object, RootKind.THREAD_STACK, thread, stack, frame));
                }
            }
        }
        return roots;
    }
}
