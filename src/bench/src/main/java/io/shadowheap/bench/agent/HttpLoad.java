package io.shadowheap.bench.agent;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Requests to the Spring Boot server over a few kept connections: as fast as it answers, or at a fixed rate. */
final class HttpLoad implements AutoCloseable {
    private static final int CONNECTIONS = 4;
    private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

    private final LongAdder requests = new LongAdder();
    private final List<Long> latenciesNanos = Collections.synchronizedList(new ArrayList<>());
    private final int port;
    private volatile long intervalNanos;
    private volatile boolean closed;
    private boolean started;
    private long limit = Long.MAX_VALUE;

    HttpLoad() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    int port() {
        return port;
    }

    /** So far. The first call waits for the server and starts the load. */
    long requests(Process server) throws IOException, InterruptedException {
        for (int seed = 0; !started && seed < CONNECTIONS; seed++) {
            Socket socket = connect(server);
            var random = new SplittableRandom(seed);
            new Thread(() -> drive(socket, random)).start();
        }
        started = true;
        return requests.sum();
    }

    /** Call before the load starts. */
    void stopAfter(long allRequests) {
        limit = allRequests;
    }

    void setRate(double requestsPerSecond) {
        intervalNanos = (long) (CONNECTIONS * 1e9 / requestsPerSecond);
    }

    /** Those since the last call, sorted. Each counts from when its request was due, so a stall delays all behind it. */
    List<Long> takeLatenciesNanos() {
        synchronized (latenciesNanos) {
            List<Long> sorted = latenciesNanos.stream().sorted().toList();
            latenciesNanos.clear();
            return sorted;
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private Socket connect(Process server) throws IOException, InterruptedException {
        while (true) {
            try {
                return new Socket(InetAddress.getLoopbackAddress(), port);
            } catch (IOException notYet) {
                if (!server.isAlive()) {
                    throw notYet;
                }
                Thread.sleep(100);
            }
        }
    }

    private void drive(Socket socket, SplittableRandom random) {
        byte[] buffer = new byte[8192];
        try (socket) {
            socket.setTcpNoDelay(true);
            long dueNanos = System.nanoTime();
            for (long left = limit / CONNECTIONS; left > 0 && !closed; left--) {
                long interval = intervalNanos;
                dueNanos = interval == 0 ? System.nanoTime() : dueNanos + random.nextLong(2 * interval);
                LockSupport.parkNanos(dueNanos - System.nanoTime());
                exchange(socket, random, buffer);
                requests.increment();
                if (interval != 0) {
                    latenciesNanos.add(System.nanoTime() - dueNanos);
                }
            }
        } catch (IOException e) {
            if (!closed) {
                e.printStackTrace();
            }
        }
    }

    private static void exchange(Socket socket, SplittableRandom random, byte[] buffer) throws IOException {
        String request = (random.nextInt(5) == 0 ? "POST" : "GET") + " /orders/" + random.nextInt(1_000_000)
                + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
        String response = "";
        while (!response.endsWith(LAST_CHUNK) && !(response.contains("Content-Length") && response.endsWith("]}"))) {
            int length = socket.getInputStream().read(buffer);
            response += length < 0 ? "" : new String(buffer, 0, length, StandardCharsets.US_ASCII);
            if (length < 0 || !response.startsWith("HTTP/1.1 200")) {
                throw new IOException("the server answered: " + response);
            }
        }
    }
}
