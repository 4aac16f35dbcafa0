package io.shadowheap.engine.simulation;

import io.shadowheap.events.ClassDefined.Kind;
import io.shadowheap.events.RootKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A heap of ordinary objects and the plainest collector for it, written from the rules and not from the engine. */
final class NaiveHeap {
    final Map<Long, Obj> objects = new LinkedHashMap<>();
    final Map<Long, Root> roots = new LinkedHashMap<>();

    static final class Obj {
        final long id;
        final Kind kind;
        final long bytes;
        final Obj[] slots;
        boolean longUnused;
        boolean awaitsFinalizer;

        Obj(long id, Kind kind, long bytes, int slots) {
            this.id = id;
            this.kind = kind;
            this.bytes = bytes;
            this.slots = new Obj[slots];
        }

        boolean isActiveReference() {
            return kind.isReference() && !awaitsFinalizer;
        }
    }

    record Root(RootKind kind, Obj target) {}

    /** @param enqueued soft, weak, final and phantom references, in that order */
    record Outcome(List<Long> discovered, List<Long> enqueued, long softBytes, long finalizableBytes) {}

    List<Obj> strongRoots() {
        return roots.values().stream()
                .filter(root -> root.kind.isStrong())
                .map(Root::target)
                .toList();
    }

    /** Frees the objects of the scope that the seeds do not keep alive. */
    Outcome collect(Set<Obj> scope, Collection<Obj> seeds) {
        Predicate<Obj> recentlyUsed = reference -> reference.kind == Kind.SOFT_REFERENCE && !reference.longUnused;
        Set<Obj> strong = trace(scope, seeds, reference -> false);
        Set<Obj> soft = trace(scope, seeds, recentlyUsed);
        List<Obj> references = soft.stream()
                .filter(object -> object.isActiveReference() && object.slots[0] != null)
                .toList();
        var discovered = new ArrayList<Long>();
        var enqueued = new ArrayList<Long>();
        Set<Obj> live = soft;
        for (Kind kind :
                List.of(Kind.SOFT_REFERENCE, Kind.WEAK_REFERENCE, Kind.FINAL_REFERENCE, Kind.PHANTOM_REFERENCE)) {
            long all = 0;
            long dead = 0;
            for (Obj reference : references) {
                all += reference.kind == kind ? 1 : 0;
                if (reference.kind == kind
                        && scope.contains(reference.slots[0])
                        && !live.contains(reference.slots[0])) {
                    dead++;
                    if (kind == Kind.FINAL_REFERENCE) {
                        reference.awaitsFinalizer = true;
                    } else {
                        reference.slots[0] = null;
                    }
                }
            }
            discovered.add(all);
            enqueued.add(dead);
            if (kind == Kind.FINAL_REFERENCE) {
                live = trace(scope, seeds, recentlyUsed.or(reference -> !soft.contains(reference)));
            }
        }
        var dead = new HashSet<>(scope);
        dead.removeAll(live);
        objects.values().removeAll(dead);
        roots.values().removeIf(root -> dead.contains(root.target));
        return new Outcome(discovered, enqueued, bytes(soft) - bytes(strong), bytes(live) - bytes(soft));
    }

    static long bytes(Collection<Obj> objects) {
        return objects.stream().mapToLong(object -> object.bytes).sum();
    }

    private static Set<Obj> trace(Set<Obj> scope, Collection<Obj> seeds, Predicate<Obj> followsReferent) {
        var seen = new HashSet<Obj>();
        var stack = new ArrayDeque<Obj>();
        seeds.stream().filter(scope::contains).filter(seen::add).forEach(stack::push);
        while (!stack.isEmpty()) {
            Obj object = stack.pop();
            int first = object.isActiveReference() && !followsReferent.test(object) ? 1 : 0;
            for (int slot = first; slot < object.slots.length; slot++) {
                if (scope.contains(object.slots[slot]) && seen.add(object.slots[slot])) {
                    stack.push(object.slots[slot]);
                }
            }
        }
        return seen;
    }
}
