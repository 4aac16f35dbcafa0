package hosted;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** Graphs that are hard to walk. */
public final class Shapes {
    public static final int LINKS = 300_000;
    public static final int VERTICES = 250_000;
    public static final int PARCELS = 20_000;

    /** So many have about twenty pairs with the same identity hash. Mistaking one would cut the list there. */
    public record Link(Link next) {}

    public static final class Vertex {
        Vertex a;
        Vertex b;
        Vertex c;
        Vertex ring;
    }

    public record Parcel(Object content) {}

    private static final List<Map<Integer, Parcel>> DEPOTS = List.of(new HashMap<>(), new HashMap<>());
    private static Object root;
    private static volatile boolean moving;
    private static volatile Object garbage;

    private Shapes() {}

    public static void main(String[] args) throws Exception {
        Commands.obey(command -> {
            switch (command) {
                case "list" -> root = list();
                case "graph" -> root = graph();
                case "move" -> {
                    moving = true;
                    new Thread(Shapes::move).start();
                }
                default -> moving = false;
            }
            return "done";
        });
    }

    private static Link list() {
        Link head = null;
        for (int i = 0; i < LINKS; i++) {
            head = new Link(head);
        }
        return head;
    }

    private static Vertex graph() {
        var random = new SplittableRandom(1);
        List<Vertex> all = new ArrayList<>();
        for (int i = 0; i < VERTICES; i++) {
            all.add(new Vertex());
        }
        for (int i = 0; i < VERTICES; i++) {
            Vertex vertex = all.get(i);
            vertex.a = all.get(random.nextInt(VERTICES));
            vertex.b = all.get(random.nextInt(VERTICES));
            vertex.c = all.get(random.nextInt(VERTICES));
            vertex.ring = all.get((i + 1) % VERTICES);
        }
        return all.get(0);
    }

    /** Moves parcels between two maps, with garbage enough for collections during each walk. */
    private static void move() {
        for (int id = 0; id < PARCELS; id++) {
            DEPOTS.get(0).put(id, new Parcel(new Object()));
        }
        var random = new SplittableRandom(2);
        while (moving) {
            int id = random.nextInt(PARCELS);
            int from = DEPOTS.get(0).containsKey(id) ? 0 : 1;
            DEPOTS.get(1 - from).put(id, DEPOTS.get(from).remove(id));
            garbage = new byte[500];
            if (id < 20) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }
}
