package io.shadowheap.engine.whatif;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** A function through some points, straight between them and level beyond them. */
final class Line {
    private final double[] xs;
    private final double[] ys;

    /** @param xs at least one, and none below the one before */
    Line(double[] xs, double[] ys) {
        this.xs = xs;
        this.ys = ys;
    }

    static <T> Line through(List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return new Line(
                points.stream().mapToDouble(x).toArray(),
                points.stream().mapToDouble(y).toArray());
    }

    /** The first index whose value is above {@code x}, or the length. */
    static int firstAbove(double[] ascending, double x) {
        int from = 0;
        for (int to = ascending.length; from < to; ) {
            int middle = (from + to) >>> 1;
            if (ascending[middle] <= x) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }

    double at(double x) {
        int next = firstAbove(xs, x);
        if (next == 0 || next == xs.length) {
            return ys[Math.max(0, next - 1)];
        }
        return ys[next - 1] + (ys[next] - ys[next - 1]) * (x - xs[next - 1]) / (xs[next] - xs[next - 1]);
    }
}
