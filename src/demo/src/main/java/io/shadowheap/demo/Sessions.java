package io.shadowheap.demo;

import java.util.HashMap;
import java.util.Map;

/** The open sessions. This is the demo's leak: checking out closes one, but nothing expires those who just leave. */
final class Sessions {
    private static final Map<String, Session> byId = new HashMap<>();

    private Sessions() {}

    static Session open() {
        var session = new Session();
        byId.put(session.id, session);
        return session;
    }

    static void close(Session session) {
        byId.remove(session.id);
    }
}
