package io.shadowheap.engine.analysis.paths;

import io.shadowheap.events.ClassDefined;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a class is to a path.
 *
 * @param name without what differs from one JVM to the next; for a collection, the simple name of the JDK's class
 */
record ClassRole(Kind kind, String name) {

    enum Kind {
        ORDINARY,
        /** Holds anything at all, so meeting it twice on a path is no recursion. */
        BOX,
        ARRAY,
        COLLECTION,
        /** The application's own subclass of a collection. */
        SUBCLASS,
        /** A collection's node, or an array of them. */
        PART,
        /** A synchronized or unmodifiable view. */
        WRAPPER,
        MIRROR
    }

    static final Set<String> INHERITED_FIELDS = Set.of("table", "head", "tail", "root", "elementData", "map");

    private static final Pattern GENERATED = Pattern.compile("(?<=\\$\\$Lambda)\\$\\d+|[/+]0x\\p{XDigit}+|/\\d+");
    private static final Pattern COLLECTION =
            Pattern.compile("java\\.util\\.[\\w.$]*(Map|Set|List|Queue|Deque|Hashtable|Vector|Stack|Properties"
                    + "|\\$(List|Set|Map)(N|1|12)|KeySetView)|java\\.lang\\.ThreadLocal\\$ThreadLocalMap");
    private static final Pattern PART = Pattern.compile(
            "java\\.util\\.[\\w.]*(Map|List|Queue|Deque|Hashtable)"
                    + "\\$\\w*(Node|Entry|TreeBin|Index|Segment)(\\[])?|java\\.lang\\.ThreadLocal\\$ThreadLocalMap\\$Entry(\\[])?");
    private static final Pattern WRAPPER =
            Pattern.compile("java\\.util\\.Collections\\$((Synchronized|Unmodifiable|Checked)\\w+|SetFromMap)");
    private static final List<String> BOXES =
            List.of("java.util.concurrent.atomic.", "java.util.Optional", "java.lang.ref.", "java.lang.String");

    static ClassRole of(ClassDefined type) {
        if (type.staticsOf() != null) {
            return new ClassRole(Kind.MIRROR, stable(type.staticsOf()));
        }
        String name = stable(type.name());
        if (name.startsWith("java.")) {
            if (PART.matcher(name).matches()) {
                return new ClassRole(Kind.PART, name);
            } else if (WRAPPER.matcher(name).matches()) {
                return new ClassRole(Kind.WRAPPER, name);
            } else if (COLLECTION.matcher(name).matches()) {
                return new ClassRole(Kind.COLLECTION, collectionName(name));
            }
        }
        if (type.kind() == ClassDefined.Kind.ARRAY) {
            return new ClassRole(Kind.ARRAY, name);
        } else if (!inheritedCollection(type).isEmpty()) {
            return new ClassRole(Kind.SUBCLASS, name);
        }
        return new ClassRole(BOXES.stream().anyMatch(name::startsWith) ? Kind.BOX : Kind.ORDINARY, name);
    }

    /** The stream names no superclass, but its fields give a collection away. Empty if it is none. */
    static String inheritedCollection(ClassDefined type) {
        List<String> fields = type.fields();
        if (fields.contains("keySet") && fields.contains("entrySet") && fields.contains("values")) {
            if (fields.contains("table")) {
                return fields.contains("counterCells")
                        ? "ConcurrentHashMap"
                        : fields.contains("tail") ? "LinkedHashMap" : "HashMap";
            }
            return fields.contains("navigableKeySet") ? "TreeMap" : "";
        }
        return fields.equals(List.of("elementData")) ? "ArrayList" : "";
    }

    private static String collectionName(String name) {
        String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
        return simple.equals("KeySetView") ? "Set" : simple.replaceFirst("(N|1|12)$", "");
    }

    private static String stable(String name) {
        return name.indexOf('/') < 0 && name.indexOf('+') < 0
                ? name
                : GENERATED.matcher(name).replaceAll("");
    }
}
