package io.shadowheap.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An application that holds a known number of objects, drops a third at the first byte of input, and ends at the next. */
final class Hoarder {
    static final int OBJECTS = 90_000;
    static final int EXIT_CODE = 7;

    private static final List<Item> ITEMS = new ArrayList<>();
    private static volatile Object garbage;

    /** Keeps whatever the test plants in the environment on the heap too. */
    static final String SECRET = System.getenv("SECRET");

    static final class Item {
        Object note;
    }

    private Hoarder() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        for (int i = 0; i < OBJECTS; i++) {
            ITEMS.add(new Item());
        }
        workUntilInput();
        ITEMS.subList(OBJECTS / 3 * 2, OBJECTS).clear();
        workUntilInput();
        System.exit(EXIT_CODE);
    }

    /** Makes garbage, so that the JVM collects, and points old objects at new ones, so that cards get dirty. */
    private static void workUntilInput() throws IOException, InterruptedException {
        for (int round = 0; System.in.available() == 0; round++) {
            for (int i = 0; i < 200; i++) {
                garbage = new byte[1024];
            }
            ITEMS.get(round % ITEMS.size()).note = new int[4];
            Thread.sleep(5);
        }
        System.in.read();
    }
}
