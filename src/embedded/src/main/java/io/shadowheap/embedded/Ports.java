package io.shadowheap.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Checks ports before a server binds them, since the servers' own complaints are late and long. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    /**
     * Returns the port if it is free on loopback, or any free one for 0.
     *
     * @param user what wants the port, for the message
     */
    public static int require(int port, String user) {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(LOOPBACK, port));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new StartupException("cannot use port " + port + " for " + user + ": " + e.getMessage());
        }
    }
}
