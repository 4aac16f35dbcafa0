package io.shadowheap.cli.programs;

/**
 * A small application that does a fixed amount of work for each tick of the wall clock, however busy the machine is. As
 * a command: {@code CLASS [SECONDS]}. A comment "site of HOLDER" marks the line that a suspect must name.
 */
public abstract class Program {
    static final int TICKS_PER_SECOND = 100;

    /** Keeps the compiler from dropping garbage that a program makes on purpose. */
    static volatile Object used;

    abstract void tick(int tick) throws Exception;

    public static void main(String[] args) throws Exception {
        var program = (Program) Class.forName(args[0]).getDeclaredConstructor().newInstance();
        int ticks = TICKS_PER_SECOND * (args.length > 1 ? Integer.parseInt(args[1]) : 300);
        long start = System.nanoTime();
        for (int tick = 0; tick < ticks; tick++) {
            long waitMillis = tick * 1000L / TICKS_PER_SECOND - (System.nanoTime() - start) / 1_000_000;
            if (waitMillis > 0) {
                Thread.sleep(waitMillis);
            }
            program.tick(tick);
        }
        System.exit(0);
    }
}
