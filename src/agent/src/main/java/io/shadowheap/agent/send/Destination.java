package io.shadowheap.agent.send;

import java.io.IOException;

/** Where frames go. Only the sender's thread calls it. */
public interface Destination {
    /**
     * Returns once the frame is stored.
     *
     * @throws IOException if trying again may help; any other exception switches the agent off
     */
    void send(byte[] frame) throws IOException, InterruptedException;

    void close() throws IOException;
}
