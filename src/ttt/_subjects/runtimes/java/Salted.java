package ttt_host;

import java.lang.reflect.*;
import java.util.*;

/** Watches what Set.of and Map.of give, whose order differs from one Java machine to the next. */
public final class Salted implements InvocationHandler {
    private static final List<String> WITHOUT_ORDER = Arrays.asList(
            "contains", "containsAll", "containsKey", "containsValue", "get", "getOrDefault",
            "size", "isEmpty", "equals", "hashCode", "keySet");
    private final Object real;

    private Salted(Object real) {
        this.real = real;
    }

    @SuppressWarnings("unchecked")
    public static <T> T watched(T real) {
        boolean isMap = real instanceof Map;
        if ((isMap ? ((Map<?, ?>) real).size() : ((Set<?>) real).size()) < 2) return real;
        Class<?>[] kind = {isMap ? Map.class : Set.class};
        return (T) Proxy.newProxyInstance(Salted.class.getClassLoader(), kind, new Salted(real));
    }

    /** For containsAll, which goes through its argument but shows nothing of the order. */
    @SuppressWarnings("unchecked")
    public static <T> T unwatched(T value) {
        Object handler = value instanceof Proxy ? Proxy.getInvocationHandler(value) : null;
        return handler instanceof Salted ? (T) ((Salted) handler).real : value;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (!WITHOUT_ORDER.contains(name)) Rolls.note("the order of a Set.of or Map.of");
        try {
            Object result = method.invoke(real, arguments);
            return name.equals("keySet") ? watched(result) : result;
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
