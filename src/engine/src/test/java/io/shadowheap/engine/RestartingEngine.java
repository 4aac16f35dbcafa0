package io.shadowheap.engine;

import io.shadowheap.engine.report.ReportSink;
import io.shadowheap.events.EventSink;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;

/** An engine that is saved, thrown away and restored every so many events, or as soon after as it can be. */
public final class RestartingEngine implements AutoCloseable {
    public static final int NEVER = Integer.MAX_VALUE;

    private final EngineSettings settings;
    private final ReportSink reports;
    private final int period;
    private Engine engine;
    private long sinceRestart;
    private int restarts;

    public RestartingEngine(EngineSettings settings, ReportSink reports, int period) {
        this.settings = settings;
        this.reports = reports;
        this.period = period;
        this.engine = new Engine(settings, reports);
    }

    public EventSink sink() {
        return (EventSink) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {EventSink.class}, (proxy, method, arguments) -> {
                    if (++sinceRestart >= period && engine.canCheckpoint()) {
                        restart();
                    }
                    try {
                        return method.invoke(engine, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    public int restarts() {
        return restarts;
    }

    private void restart() {
        var parts = new ArrayList<byte[]>();
        engine.checkpoint(parts::add);
        engine.close();
        engine = Engine.restore(settings, reports, parts.iterator());
        sinceRestart = 0;
        restarts++;
    }

    @Override
    public void close() {
        engine.close();
    }
}
