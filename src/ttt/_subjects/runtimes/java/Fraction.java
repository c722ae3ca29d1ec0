package ttt_host;

import java.util.function.LongToDoubleFunction;

/**
 * A random double that has no value yet. It is k / 2^53 for a whole k, and each step that is taken
 * with it keeps the order of the k, or reverses it. So each outcome is one stretch of them.
 */
public final class Fraction {
    private LongToDoubleFunction at; // its value for each k
    private final long last; // the highest k

    Fraction(double lowest, long last) {
        this.at = k -> lowest + k * 0x1p-53;
        this.last = last;
    }

    public static Fraction step(Fraction left, String operator, double right) {
        LongToDoubleFunction before = left.at;
        left.at = k -> apply(before.applyAsDouble(k), operator, right);
        return left;
    }

    public static Fraction step(double left, String operator, Fraction right) {
        LongToDoubleFunction before = right.at;
        right.at = k -> apply(left, operator, before.applyAsDouble(k));
        return right;
    }

    private static double apply(double left, String operator, double right) {
        switch (operator) {
            case "+": return left + right;
            case "-": return left - right;
            case "*": return left * right;
            case "<": return left < right ? 1 : 0;
            case ">": return left > right ? 1 : 0;
            case "<=": return left <= right ? 1 : 0;
            case ">=": return left >= right ? 1 : 0;
            case "floor": return Math.floor(left);
            case "ceil": return Math.ceil(left);
            case "round": return Math.round(left);
            default: return (long) left;
        }
    }

    /** The last step has made it whole. Where no k gives the wanted outcome, the next is taken. */
    public double roll() {
        double first = at.applyAsDouble(0);
        double span = Math.abs(at.applyAsDouble(last) - first);
        boolean isCountable = span < Integer.MAX_VALUE;
        if (!isCountable) return at.applyAsDouble((long) (ForcedRandom.random() * last));
        int wanted = Rolls.below((int) span + 1);
        long low = 0;
        for (long high = last; low < high; ) {
            long middle = (low + high) / 2;
            if (Math.abs(at.applyAsDouble(middle) - first) < wanted) low = middle + 1;
            else high = middle;
        }
        return at.applyAsDouble(low);
    }
}
