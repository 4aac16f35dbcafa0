package io.shadowheap.agent.boot;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JVM's way in. Nothing escapes from here: an exception out of {@code premain} would end the JVM. */
public final class AgentMain {
    private static @Nullable ClassLoader isolated;

    private AgentMain() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        enter(options, instrumentation, false);
    }

    public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
        enter(options, instrumentation, true);
    }

    private static synchronized void enter(
            @Nullable String options, Instrumentation instrumentation, boolean attached) {
        try {
            if (isolated == null) {
                isolated = isolate(instrumentation);
            }
            Class.forName("io.shadowheap.agent.Agent", true, isolated)
                    .getMethod("command", String.class, Instrumentation.class, boolean.class)
                    .invoke(null, options == null ? "" : options, instrumentation, attached);
        } catch (Throwable failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            System.err.println("shadowheap: the agent is off: " + cause);
        }
    }

    private static ClassLoader isolate(Instrumentation instrumentation) throws Exception {
        var source = AgentMain.class.getProtectionDomain().getCodeSource();
        ClassLoader loader = new IsolatedLoader(Path.of(source.getLocation().toURI()));
        // Only our loader gains access, so the application's own checks of the JDK's internals answer as before.
        Set<Module> us = Set.of(loader.getUnnamedModule());
        instrumentation.redefineModule(
                Object.class.getModule(),
                Set.of(),
                Map.of("jdk.internal.misc", us, "jdk.internal.platform", us, "jdk.internal.vm", us),
                Map.of("java.lang", us),
                Set.of(),
                Map.of());
        return loader;
    }
}
