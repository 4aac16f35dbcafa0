package io.shadowheap.bench.orders;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Serves a constant number of orders from memory, about a million objects, and replaces those that are posted to. */
@SpringBootApplication
@RestController
public class OrderServer {
    private static final int ORDERS = 60_000;

    public record Line(String product, int quantity, long cents) {}

    public record Order(int id, String customer, List<Line> lines) {}

    private final Map<Integer, Order> orders = new ConcurrentHashMap<>();

    OrderServer() {
        for (int id = 0; id < ORDERS; id++) {
            replace(id);
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(OrderServer.class, args);
    }

    @GetMapping("/orders/{id}")
    Order read(@PathVariable int id) {
        return orders.computeIfAbsent(id % ORDERS, OrderServer::order);
    }

    @PostMapping("/orders/{id}")
    final Order replace(@PathVariable int id) {
        Order order = order(id % ORDERS);
        orders.put(order.id(), order);
        return order;
    }

    private static Order order(int id) {
        List<Line> lines = new ArrayList<>();
        for (int line = 0; line <= id % 5; line++) {
            lines.add(new Line("product-" + (id * 31 + line) % 5000, 1 + line, 199L * line));
        }
        return new Order(id, "customer-" + id % 9000, lines);
    }
}
