package io.shadowheap.cli;

import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Runs the service, with an embedded Kafka and PostgreSQL unless others are named.")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private ServiceHost host = new ServiceHost();

    @Override
    public Integer call() throws IOException, SQLException {
        host.serve((service, kafka) -> {
            announce(service, kafka);
            return () -> {};
        });
        return 0;
    }

    static void announce(URI service, String kafka) {
        System.out.println("shadowheap is ready at " + service + " (agents send to kafka=" + kafka + ")");
    }
}
